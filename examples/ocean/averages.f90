! Means over time, which gather on the device, and the overturning that follows from them.
module averages
  use state
  implicit none
  private
  public :: running_mean, start_means, add_to_means, report_overturning

  type running_mean
    real(wp), pointer :: source(:, :, :) => null()
    real(wp), allocatable :: total(:, :, :)
    integer :: samples = 0
  end type

contains
  subroutine start_means(mean, field)
    type(running_mean), intent(out) :: mean
    real(wp), target, intent(in) :: field(0:, first - 1:, :)
    mean%source => field
    call make_field(mean%total, size(field, 3))
    !$acc enter data copyin(mean%total)
  end subroutine

  subroutine add_to_means(mean)
    type(running_mean), intent(inout) :: mean
    call add(mean%total, mean%source)
    mean%samples = mean%samples + 1
  end subroutine

  subroutine add(total, field)
    real(wp), intent(inout) :: total(:, :, :)
    real(wp), intent(in) :: field(:, :, :)
    integer :: i, j, k
    !$acc parallel loop collapse(3) present(total, field)
    do k = 1, size(total, 3)
      do j = 1, size(total, 2)
        do i = 1, size(total, 1)
          total(i, j, k) = total(i, j, k) + field(i, j, k)
        end do
      end do
    end do
  end subroutine

  ! The most water that goes north or south above some depth, in millions of cubic metres a second.
  subroutine report_overturning(northward)
    type(running_mean), intent(in) :: northward
    real(wp) :: transport(first:last, levels), across, above, strongest
    integer :: i, j, k
    strongest = 0
    !$acc data create(transport) present(northward%total)
    !$acc parallel loop gang collapse(2) private(across)
    do k = 1, levels
      do j = first, last
        across = 0
        !$acc loop vector reduction(+:across)
        do i = 1, columns
          across = across + northward%total(i, j, k)
        end do
        transport(j, k) = across * spacing * thickness(k) / northward%samples
      end do
    end do
    !$acc parallel loop private(above) reduction(max:strongest)
    do j = first, last
      above = 0
      do k = 1, levels
        above = above + transport(j, k)
        strongest = max(strongest, abs(above))
      end do
    end do
    !$acc end data
    strongest = max_over_ranks(strongest)
    if (rank == 0) print '("Mean overturning:", f10.5, " Sv")', strongest / 1e6_wp
  end subroutine
end module

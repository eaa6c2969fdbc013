! Implicit vertical mixing, which is strong wherever heavy water lies on light.
module mixing
  use state
  implicit none
  private
  public :: mix_columns

contains
  ! The Thomas algorithm. `coupling(k)` joins a level to the one below.
  subroutine solve(column, coupling)
    !$acc routine seq
    real(wp), intent(inout) :: column(:)
    real(wp), intent(in) :: coupling(0:)
    real(wp) :: factors(0:size(column)), pivot, above
    integer :: k
    factors(0) = 0
    above = 0
    do k = 1, size(column)
      pivot = thickness(k) + coupling(k) + coupling(k - 1) * (1 - factors(k - 1))
      factors(k) = coupling(k) / pivot
      column(k) = (thickness(k) * column(k) + coupling(k - 1) * above) / pivot
      above = column(k)
    end do
    do k = size(column) - 1, 1, -1
      column(k) = column(k) + factors(k) * column(k + 1)
    end do
  end subroutine

  subroutine mix_columns(model)
    type(ocean_state), intent(inout) :: model
    real(wp) :: coupling(0:levels)
    integer :: i, j, k, t
    !$acc parallel loop collapse(2) private(coupling) present(model)
    do j = first - 1, last + 1
      do i = 1, columns
        if (sea(i, j) == 0) cycle
        coupling = 0
        do k = 1, levels - 1
          coupling(k) = merge(convective_mixing, vertical_mixing, density(i, j, k) > density(i, j, k + 1)) &
                        * time_step / (middle(k + 1) - middle(k))
        end do
        do t = 1, size(model%tracers)
          call solve(model%tracers(t)%values(i, j, :), coupling)
        end do
      end do
    end do
  end subroutine
end module

! A closed basin with an island, on a C grid: `u` is at a cell's east face, and `v` at its north face.
module grid
  use kinds
  use ranks
  use settings
  implicit none
  integer :: first, last ! this rank's rows
  real(wp), allocatable :: sea(:, :), open_east(:, :), open_north(:, :) ! 1 or 0
  real(wp), allocatable :: thickness(:), middle(:), rotation(:)
  !$acc declare create(first, last, sea, open_east, open_north, thickness, middle, rotation)

contains
  pure logical function is_sea(i, j)
    integer, intent(in) :: i, j
    is_sea = 1 <= i .and. i <= columns .and. 1 <= j .and. j <= rows
    if ((i - 2 * columns / 3)**2 + (j - rows / 2)**2 < (rows / 8)**2) is_sea = .false.
  end function

  subroutine make_grid
    integer :: i, j, k
    first = rank * rows / rank_count + 1
    last = (rank + 1) * rows / rank_count
    allocate (sea(0:columns + 1, first - 1:last + 1), thickness(levels), middle(levels), rotation(first - 1:last + 1))
    allocate (open_east, open_north, mold=sea)
    do j = first - 1, last + 1
      rotation(j) = coriolis + beta * spacing * (j - 0.5_wp * rows)
      do i = 0, columns + 1
        sea(i, j) = merge(1, 0, is_sea(i, j))
        open_east(i, j) = merge(1, 0, is_sea(i, j) .and. is_sea(i + 1, j))
        open_north(i, j) = merge(1, 0, is_sea(i, j) .and. is_sea(i, j + 1))
      end do
    end do
    ! Levels get thicker with depth.
    thickness = [(2 * depth * k / (levels * (levels + 1)), k = 1, levels)]
    middle = [(sum(thickness(:k)) - thickness(k) / 2, k = 1, levels)]
    !$acc update device(first, last, sea, open_east, open_north, thickness, middle, rotation)
  end subroutine
end module

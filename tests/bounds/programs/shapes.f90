! Kernels whose accesses to y follow from the range and the arguments.
module shapes
  implicit none
contains
  !$ocl kernel index(i)
  subroutine f_plain(i, y)
    integer :: i, y(*)
    y(i) = 1
  end subroutine

  !$ocl kernel index(i, j)
  subroutine f_rows(i, j, nx, y)
    integer :: i, j, nx, y(0:nx, -1:*)
    if (i <= nx .and. j > 0) y(i, j) = 1
  end subroutine

  subroutine fill(n, column)
    integer :: n, column(n), k
    do k = 1, n
      column(k) = 1
    end do
  end subroutine

  !$ocl kernel index(j)
  subroutine f_helped(j, n, y)
    integer :: j, n, y(n, *)
    call fill(n, y(1, j))
  end subroutine

  !$ocl kernel index(j)
  subroutine f_section(j, n, y, out)
    integer :: j, n, y(n, *), out(*)
    out(j) = sum(y(:, j))
  end subroutine

  !$ocl kernel index(i)
  subroutine f_eager(i, n, y, out)
    integer :: i, n, y(*), out(*)
    if (i <= n .and. y(i) > 0) out(i) = 1
    out(i) = out(i) + merge(y(i - 1), 0, i > 1 .and. i <= n)
  end subroutine
end module

module model
  real(8), allocatable :: weights(:)
  integer :: table(2, 3)
  !$ocl export(weights, table)
contains
  !$ocl kernel index(i, j)
  subroutine explicit(i, j, m, n, a)
    integer, value :: i, j, m, n
    real(8), intent(inout) :: a(m, n)
    a(i, j) = 10 * i + j + table(i, j)
  end subroutine

  !$ocl kernel index(i, j)
  subroutine assumed(i, j, a)
    integer, value :: i, j
    real(8), intent(inout) :: a(:, :)
    a(i, j) = a(i, j) + weights(i - 1) * j
  end subroutine
end module

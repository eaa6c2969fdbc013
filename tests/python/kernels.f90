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

  !$ocl kernel
  subroutine assign(a, b)
    real(8) :: a(:), b(:)
    b = a
  end subroutine

  !$ocl kernel index(i, j)
  subroutine packed(i, j, a)
    integer, value :: i, j
    real(8), contiguous :: a(:, :)
    a(i, j) = j
  end subroutine
end module

! The twin of stencil.c.

!$ocl kernel index(i, j, k)
subroutine stencil(i, j, k, n, alpha, u, next)
  integer, intent(in) :: i, j, k, n
  real, intent(in) :: alpha, u(n, n, n)
  real, intent(inout) :: next(n, n, n)
  real :: around
  around = u(i - 1, j, k) + u(i + 1, j, k) + u(i, j - 1, k) + u(i, j + 1, k) + u(i, j, k - 1) + u(i, j, k + 1)
  next(i, j, k) = u(i, j, k) + alpha * (around - 6 * u(i, j, k))
end subroutine

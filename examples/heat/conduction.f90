! The kernels. gfortran compiles this file too, and its loops over them are the reference.
module conduction
  implicit none
  ! Diffusivity * dt / dx**2. The scheme is stable up to 1/6.
  real(8) :: ratio
  !$ocl export(ratio)

contains

  !$ocl kernel index(i, j, k)
  subroutine diffuse(i, j, k, n, planes, u, next)
    integer, intent(in) :: i, j, k, n, planes
    real(8), intent(in) :: u(0:n + 1, 0:n + 1, 0:planes + 1)
    real(8), intent(inout) :: next(0:n + 1, 0:n + 1, 0:planes + 1)
    next(i, j, k) = u(i, j, k) + ratio * ((u(i - 1, j, k) + u(i + 1, j, k)) + (u(i, j - 1, k) + u(i, j + 1, k)) &
                                          + (u(i, j, k - 1) + u(i, j, k + 1)) - 6 * u(i, j, k))
  end subroutine

  !$ocl kernel index(i, j, k) reduce(+:total)
  subroutine measure(i, j, k, n, planes, u, total)
    integer, intent(in) :: i, j, k, n, planes
    real(8), intent(in) :: u(0:n + 1, 0:n + 1, 0:planes + 1)
    real(8), intent(inout) :: total
    total = total + u(i, j, k)
  end subroutine
end module

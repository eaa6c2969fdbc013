! The stencil as a plain loop nest, called like those in openmp.c.
subroutine stencil_loop(size, arguments) bind(C)
  use iso_c_binding
  integer(c_intptr_t), value :: size
  type(c_ptr), intent(in) :: arguments(4)
  real, pointer :: alpha
  real, pointer, contiguous :: u(:), next(:)
  call c_f_pointer(arguments(2), alpha)
  call c_f_pointer(arguments(3), u, [size**3])
  call c_f_pointer(arguments(4), next, [size**3])
  call sweep(int(size), alpha, u, next)
contains
  subroutine sweep(n, alpha, u, next)
    integer, value :: n
    real, value :: alpha
    real, intent(in) :: u(n, n, n)
    real, intent(inout) :: next(n, n, n)
    integer :: i, j, k
    real :: around
    !$omp parallel do collapse(2) firstprivate(alpha)
    do k = 2, n - 1
      do j = 2, n - 1
        !$omp simd private(around)
        do i = 2, n - 1
          around = u(i - 1, j, k) + u(i + 1, j, k) + u(i, j - 1, k) + u(i, j + 1, k) + u(i, j, k - 1) + u(i, j, k + 1)
          next(i, j, k) = u(i, j, k) + alpha * (around - 6 * u(i, j, k))
        end do
      end do
    end do
  end subroutine
end subroutine

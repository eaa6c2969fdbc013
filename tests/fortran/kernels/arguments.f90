! The ways in which indices, scalars, arrays and reductions reach a kernel.

!$ocl kernel index(i)
subroutine saxpy(i, n, a, x, y)
  integer, intent(in) :: i, n
  real, intent(in) :: a, x(n)
  real, intent(inout) :: y(n)
  y(i) = y(i) + a * x(i)
end subroutine

!$OCL KERNEL INDEX(I)
SUBROUTINE No_Intents(I, N, A, X, Y)
  REAL*8 A, X(N), Y(N)
  Y(I) = A * X(N + 1 - I)
END

!$ocl kernel index(i, j)
subroutine any_bounds(i, j, nx, ny, u, v)
  integer :: i, j, nx, ny
  real(8) :: u(0:nx + 1, -1:ny), v(nx, ny)
  v(i, j) = u(i - 1, j - 1) + u(i + 1, j - 1) + u(i, j - 2) + u(i, j) - 4 * u(i, j - 1)
end subroutine

!$ocl kernel index(i, j, k)
subroutine three_indices(i, j, k, n, u)
  integer(8) :: i
  integer(2) :: j
  integer(1) :: k
  integer :: n, u(n, n + 1, *)
  u(i, j, k) = int(i) + 100 * j + 10000 * k
end subroutine

!$ocl kernel index(row, column)
subroutine indices_last(n, a, b, column, row)
  integer :: n, column, row
  real :: a(n, n), b(n, n)
  b(row, column) = a(column, row) + row
end subroutine

!$ocl kernel
subroutine runs_once(n, x)
  integer :: n, x(n), k
  do k = 2, n
    x(k) = x(k) + x(k - 1)
  end do
end subroutine

!$ocl kernel index(i)
subroutine value_arguments(i, a, z, w, y)
  integer, value :: i
  real(8), value :: a
  complex, value :: z
  complex(8), value :: w
  real(8) :: y(*)
  a = a + i
  y(i) = a + real(z) - 2 * aimag(z) + 3 * real(w) - 4 * aimag(w)
end subroutine

!$ocl kernel index(i)
subroutine every_kind(i, b, s, l, flag, z, letter, y)
  integer :: i
  integer(1) :: b(*)
  integer(2) :: s
  integer(8) :: l, y(*)
  logical :: flag
  complex :: z
  character :: letter
  y(i) = b(i) * l + s + int(aimag(z)) + ichar(letter)
  if (flag) y(i) = -y(i)
end subroutine

!$ocl kernel index(i)
subroutine logical_arrays(i, x, wide, narrow)
  integer :: i
  real :: x(*)
  logical :: wide(*)
  logical(1) :: narrow(*)
  wide(i) = x(i) > 0 .neqv. mod(i, 3) == 0
  narrow(i) = .not. wide(i) .and. i > 4
end subroutine

!$ocl kernel index(i) reduce(+:total)
subroutine dot(i, n, x, y, total)
  integer :: i, n
  real(8) :: x(n), y(n), total
  total = total + x(i) * y(i)
end subroutine

!$ocl kernel index(i) reduce(min:low) &
!$ocl & reduce(max: high, last) reduce(+:positive) ! the directive goes on
subroutine extremes(i, x, low, high, last, positive)
  integer :: i, last
  integer(8) :: positive
  real :: x(*), low, high
  low = min(low, x(i))
  if (x(i) > high) high = x(i)
  if (x(i) <= 0) return
  last = max(last, i)
  positive = positive + 1
end subroutine

!$ocl kernel index(i) reduce(+:bins, z)
subroutine histogram(i, x, bins, z)
  integer :: i, bins(-4:3)
  real(8) :: x(*)
  complex(8) :: z
  bins(floor(2 * x(i))) = bins(floor(2 * x(i))) + 1
  z = z + cmplx(x(i), i, 8)
end subroutine

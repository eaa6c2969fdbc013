! Array expressions and the intrinsics on arrays. Each kernel fills a column of y from a column of x.

!$ocl kernel index(i)
subroutine array_expressions(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(:, i) = 2 * x(:, i) - x(16:1:-1, i)**2
  y(2:16, i) = y(1:15, i) + y(2:16, i)
end subroutine

!$ocl kernel index(i)
subroutine masked_assignment(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  where (x(:, i) > 1)
    y(:, i) = 1
  elsewhere(x(:, i) < 0)
    y(:, i) = -x(:, i)
  elsewhere
    y(:, i) = merge(3d0, 4d0, x(:, i) > 0.5d0)
  end where
end subroutine

!$ocl kernel index(i)
subroutine constructors(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  integer :: k
  y(1:6, i) = [(x(k, i) * k, k=1, 6)]
  y(7:12, i) = [x(1:2, i), 0d0, x(14:16, i)]
  y([16, 13, 15], i) = x([2, 2, 1 + mod(i, 16)], i)
end subroutine

!$ocl kernel index(i)
subroutine sums_and_products(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  integer :: k(4)
  k = int(3 * x(1:4, i))
  y(1:4, i) = [sum(x(:, i)), product(x(1:5, i)), sum(x(:, i), mask=x(:, i) > 0), dot_product(x(1:8, i), x(9:16, i))]
  y(5:9, i) = [product(k), sum(k, k > 0), iall(k), iany(k), iparity(k)]
  y(10, i) = product(real(x(1:3, i)))
end subroutine

!$ocl kernel index(i)
subroutine norms(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(1:2, i) = [norm2(x(:, i)), norm2(1d200 * x(1:3, i)) / 1d200]
  y(3:6, i) = norm2(reshape(x(:, i), [4, 4]), dim=2)
end subroutine

!$ocl kernel index(i)
subroutine extreme_values(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(1:4, i) = [minval(x(:, i)), maxval(x(:, i)), minval(x(:, i), x(:, i) > 1.9d0), maxval(x(1:mod(i, 3), i))]
  y(5:6, i) = [minval(int(9 * x(:, i))), maxval(int(9 * x(:, i)), x(:, i) < -1.9d0)]
  y(7, i) = minval(real(x(:, i)))
end subroutine

!$ocl kernel index(i)
subroutine locations(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  real(8) :: a(4, 4)
  a = reshape(x(:, i), [4, 4])
  y(1:4, i) = [maxloc(x(:, i)), minloc(x(:, i), 1), maxloc(int(x(:, i)), back=.true.), minloc(x(:, i), x(:, i) > 1.9d0)]
  y(5:6, i) = minloc(a)
  y(7:10, i) = maxloc(a, dim=2)
  y(11:12, i) = findloc(int(a), 1)
  y(13, i) = findloc(x(:, i) > 1, .true., dim=1, back=.true.)
end subroutine

!$ocl kernel index(i)
subroutine along_a_dimension(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  real(8) :: a(2, 3, 2)
  a = reshape(x(1:12, i), shape(a))
  y(1:4, i) = reshape(sum(a, dim=2), [4])
  y(5:7, i) = maxval(a(:, :, 1), 1)
  y(8:9, i) = minval(a(:, :, 2), 2, a(:, :, 1) > -1)
  y(10:12, i) = product(a(2, :, :), dim=2)
end subroutine

!$ocl kernel index(i)
subroutine logical_reductions(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  logical :: m(4, 4)
  m = reshape(x(:, i) > -1, [4, 4])
  y(1:4, i) = [count(m), merge(1, 0, [any(.not. m(:, 1)), all(m(2, :)), parity(m)])]
  y(5:8, i) = count(m, dim=1)
  y(9:12, i) = merge(1, 0, all(m, 2))
  y(13:16, i) = merge(1, 0, any(.not. m, 1))
end subroutine

!$ocl kernel index(i)
subroutine matrix_products(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  real(8) :: a(2, 3), b(3, 2)
  a = reshape(x(1:6, i), [2, 3])
  b = reshape(x(7:12, i), [3, 2])
  y(1:4, i) = reshape(matmul(a, b), [4])
  y(5:6, i) = matmul(a, x(13:15, i))
  y(7:9, i) = matmul(x(15:16, i), a)
  y(10:11, i) = matmul(transpose(b), x(1:3, i))
  y(12:13, i) = matmul(int(4 * a), real(x(1:3, i)))
end subroutine

!$ocl kernel index(i)
subroutine large_temporaries(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  real(8) :: a(9, 9)
  integer :: n
  n = 7 + mod(i, 3)
  a = spread(x(1:9, i), 1, 9) - 2 * spread(x(8:16, i), 2, 9)
  y(1:n, i) = sum(matmul(a(:n, :n), a(:n, :n)), 1)
end subroutine

!$ocl kernel index(i)
subroutine transposes(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  real(8) :: a(4, 4)
  a = reshape(x(:, i), [4, 4])
  a = transpose(a)
  y(:, i) = reshape(a + reshape(x(1:5, i), [4, 4], pad=[1d0, 2d0], order=[2, 1]), [16])
end subroutine

!$ocl kernel index(i)
subroutine shifts(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  real(8) :: a(2, 3)
  a = reshape(x(1:6, i), [2, 3])
  y(1:4, i) = cshift(x(1:4, i), i - 9) + eoshift(x(1:4, i), mod(i, 5) - 2)
  y(5:10, i) = reshape(cshift(a, [1, -i], dim=2), [6])
  y(11:16, i) = reshape(eoshift(a, 1, boundary=9d0, dim=2), [6])
end subroutine

!$ocl kernel index(i)
subroutine packing(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  logical :: m(8)
  m = x(1:8, i) > 0
  y(1:count(m), i) = pack(x(1:8, i), m)
  y(9:16, i) = unpack(x(9:16, i), m, 0d0) + pack(x(1:8, i), m, x(9:16, i))
end subroutine

!$ocl kernel index(i)
subroutine automatic_arrays(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  real(8) :: t(0:mod(i, 7))
  t = x(1:size(t), i)
  y(1:4, i) = [sum(t), real(lbound(t), 8), real(ubound(t), 8), real(size(t), 8)]
end subroutine

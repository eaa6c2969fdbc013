! The numeric intrinsics. Each kernel fills a column of y from a column of x, whose values are between -2 and 2.

!$ocl kernel index(i)
subroutine remainders(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(1:4, i) = [mod(9 * x(1, i), x(2, i)), modulo(9 * x(1, i), x(2, i)), modulo(-4d0, 2d0), mod(1d17, x(3, i))]
  y(5:6, i) = [mod(real(x(1, i)), 0.3), modulo(real(x(1, i)), -0.3)]
  y(7:9, i) = [mod(i - 20, 7), modulo(i - 20, 7), modulo(i, -3)]
end subroutine

!$ocl kernel index(i)
subroutine rounding(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(1:4, i) = [nint(5 * x(1, i)), floor(5 * x(2, i)), ceiling(5 * x(3, i)), nint(i - 8.5)]
  y(5:10, i) = [aint(x(4, i)), anint(x(5, i)), sign(2d0, x(6, i)), dim(x(7, i), x(8, i)), abs(x(9, i)), dprod(1.1, real(i))]
  y(11, i) = nint(1d12 * x(1, i), 8)
end subroutine

!$ocl kernel index(i)
subroutine integer_powers(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(1:4, i) = [i**2, 2**mod(i, 20), (-1)**i, 3**(-mod(i, 2))]
  y(5:8, i) = [x(1, i)**3, x(2, i)**(-2), x(3, i)**mod(i, 6), x(4, i)**int(mod(i, 4) - 2, 8)]
end subroutine

!$ocl kernel index(i)
subroutine powers_by_squaring(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(1:4, i) = [x(1, i)**16, x(2, i)**(-8), x(3, i)**(mod(i, 23) - 11), real(real(x(4, i))**mod(i, 9), 8)]
end subroutine

!$ocl kernel index(i)
subroutine exponentials(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(1:5, i) = [exp(x(1, i)), log(3 + x(2, i)), log10(3 + x(3, i)), sqrt(2 + x(4, i)), (3 + x(5, i))**x(6, i)]
  y(6:11, i) = [sinh(x(1, i)), cosh(x(2, i)), tanh(x(3, i)), asinh(x(4, i)), acosh(4 + x(5, i)), atanh(x(6, i) / 3)]
end subroutine

!$ocl kernel index(i)
subroutine trigonometry(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(1:5, i) = [sin(x(1, i)), cos(x(2, i)), tan(x(3, i) / 2), asin(x(4, i) / 2), acos(x(5, i) / 2)]
  y(6:8, i) = [atan(x(6, i)), atan2(x(7, i), x(8, i)), hypot(x(9, i), x(10, i))]
end subroutine

!$ocl kernel index(i)
subroutine special_functions(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(1:4, i) = [erf(x(1, i)), erfc(x(2, i)), gamma(3 + x(3, i)), log_gamma(5 + x(4, i))]
  y(5:6, i) = [erfc_scaled(x(5, i)), erfc_scaled(40 + 19 * x(6, i))]
end subroutine

!$ocl kernel index(i)
subroutine number_model(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(1:5, i) = [fraction(x(1, i)), spacing(x(2, i)) * 1d16, rrspacing(x(3, i)), scale(x(4, i), i), set_exponent(x(5, i), 3)]
  y(6:8, i) = [real(exponent(i * x(6, i)), 8), nearest(x(7, i), x(8, i)), epsilon(1d0) * huge(1) + tiny(1.0)]
  y(9:11, i) = [fraction(real(x(1, i))), spacing(real(x(2, i))), nearest(real(x(3, i)), -1.0)]
end subroutine

!$ocl kernel index(i)
subroutine bits(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(1:8, i) = [iand(i, 5), ior(i, 64), ieor(i, 21), not(i), ishft(i, 3), ishft(-i, -28), ishftc(i, 2, 5), ibits(i, 1, 3)]
  y(9:14, i) = [popcnt(i), leadz(i), trailz(i), ibset(i, 9), merge(1, 0, btest(i, 2)), shifta(-i, 1)]
  call mvbits(i, 0, 3, k, 4)
  y(15, i) = ibits(k, 4, 3)
end subroutine

!$ocl kernel index(i)
subroutine transfers(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  integer :: halves(2)
  halves = transfer(x(1, i), halves)
  y(1:2, i) = halves
  y(3, i) = transfer(ieor(transfer(x(2, i), 1_8), ishft(1_8, 63)), 1d0)
  y(4:5, i) = transfer(cmplx(x(3, i), x(4, i), 8), 1d0, 2)
end subroutine

!$ocl kernel index(i)
subroutine ieee_inquiries(i, x, y)
  use ieee_arithmetic
  integer :: i
  real(8) :: x(16, *), y(16, *)
  real(8) :: z
  z = aint(x(1, i)) / aint(x(2, i))
  y(1:2, i) = merge(1, 0, [ieee_is_nan(z), ieee_is_finite(z)])
end subroutine

!$ocl kernel index(i)
subroutine complex_arithmetic(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  complex(8) :: a, b, c(6)
  a = cmplx(x(1, i), x(2, i), 8)
  b = cmplx(x(3, i), x(4, i), 8)
  c = [a * b, a / b, conjg(a) - 2 * b, a**3, b**(mod(i, 5) - 2), a + abs(b)]
  y(1:6, i) = real(c)
  y(7:12, i) = c%im
end subroutine

!$ocl kernel index(i)
subroutine complex_functions(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  complex(8) :: a, c(8)
  a = cmplx(x(1, i), x(2, i), 8)
  c = [sqrt(a), exp(a), log(a), sin(a), cos(a), tanh(a), a**(0.5d0, 1d0), a**1.5d0]
  y(1:8, i) = real(c)
  y(9:16, i) = aimag(c)
end subroutine

!$ocl kernel index(i)
subroutine complex_arrays(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  complex(8) :: a(2, 2), c(5)
  a = reshape(cmplx(x(1:4, i), x(5:8, i), 8), [2, 2])
  c = [sum(a), product(a), dot_product(a(:, 1), a(:, 2)), matmul(a, a(1, :))]
  y(1:10, i) = [real(c), aimag(c)]
end subroutine

!$ocl kernel index(i)
subroutine single_precision(i, z, w)
  integer :: i
  complex :: z(*), w(4, *)
  w(:, i) = [z(i) / (1.5, -2.0), exp(z(i)) + abs(z(i)), z(i)**mod(i, 4), cmplx(sin(z(i)%re), norm2([z(i)%re, z(i)%im]))]
  w(1, i) = w(1, i) + sum(w(2:3, i)) + dot_product(w(2:3, i), w(3:4, i))
end subroutine

! Modules, procedures, derived types and control flow. Most kernels fill a column of y from a column of x.

!$ocl kernel index(i)
subroutine module_variables(i, x, y)
  use physics
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(1, i) = x(shift, i) / dx + table(mod(i, 3), 2)
end subroutine

!$ocl kernel index(i)
subroutine elemental_functions(i, x, y)
  use physics
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(:, i) = limited(x(:, i))
end subroutine

!$ocl kernel index(i)
subroutine array_valued_functions(i, x, y)
  use physics
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(1:3, i) = cross(x(1:3, i), cross(x(4:6, i), x(7:9, i)))
  y(4:4 + mod(i, 5), i) = reversed(x(1:1 + mod(i, 5), i))
end subroutine

!$ocl kernel index(i)
subroutine assumed_shape_helpers(i, x, y)
  use physics
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(1, i) = mean(x(1:15:2, i))
  y(2, i) = mean(x(:, i), scale=3d0)
end subroutine

!$ocl kernel index(i)
subroutine strided_arguments(i, x, y)
  use physics
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(:, i) = x(:, i)
  call swap(4, y(1:7:2, i), y(16:10:-2, i))
end subroutine

!$ocl kernel index(i)
subroutine swapped_arguments(i, x, y)
  use physics
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(:, i) = x(:, i)
  call swap(1, y(1, i), y(2, i))
  call swap(1, y(2, i), y(3, i))
  call swap(1, y(3, i), y(1, i))
end subroutine

!$ocl kernel index(i)
subroutine generics_and_operators(i, x, y)
  use physics
  integer :: i
  real(8) :: x(16, *), y(16, *)
  type(vector) :: v, unit
  v = vector(x(1, i), x(2, i)) + unit
  y(1:4, i) = [v%x, v%length(), twice(v%y), real(twice(i), 8)]
end subroutine

!$ocl kernel index(i)
subroutine recursion(i, x, y)
  use physics
  integer :: i
  real(8) :: x(16, *), y(16, *)
  y(1, i) = gcd(360, i)
end subroutine

!$ocl kernel index(i)
subroutine internal_procedures(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  integer :: k
  do k = 1, 4
    call put(scaled(x(k, i)))
  end do
contains
  real(8) function scaled(a)
    real(8) :: a
    scaled = a * k + i
  end function
  subroutine put(a)
    real(8) :: a
    y(k, i) = a
  end subroutine
end subroutine

!$ocl kernel index(i)
subroutine procedure_arguments(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  real(8) :: trapezium
  external :: cube
  y(1, i) = trapezium(cube, x(1, i), x(2, i))
end subroutine

!$ocl kernel index(i)
subroutine control_flow(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  integer :: k, m
  outer: do k = 16, 1, -3
    select case (mod(i + k, 7))
    case (0, 2)
      cycle outer
    case (5:)
      if (k < 6) exit outer
    case default
      m = i
      do while (m > 1)
        m = m / 2
        y(k, i) = y(k, i) + x(k, i)
      end do
    end select
  end do outer
end subroutine

!$ocl kernel index(i)
subroutine modern_blocks(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  integer :: k
  associate (column => x(:, i), last => y(16, i))
    do concurrent(k=1:8)
      y(k, i) = column(2 * k)
    end do
    block
      real(8) :: t
      t = column(1)
      last = t * t
    end block
  end associate
  forall (k=9:12, x(k, i) > 0) y(k, i) = y(k - 1, i) + 1
end subroutine

!$ocl kernel index(i)
subroutine local_pointers(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  real(8), target :: t(16)
  real(8), pointer :: p(:), q
  t = x(:, i)
  p => t(2:16:2)
  q => t(1 + mod(i, 16))
  q = 7
  if (associated(q, t(3))) p(1) = -1
  y(1:8, i) = p
end subroutine

!$ocl kernel index(i)
subroutine characters(i, x, y)
  integer :: i
  real(8) :: x(16, *), y(16, *)
  character(8) :: word
  word = 'ab' // achar(97 + mod(i, 26))
  y(1:5, i) = [len_trim(word), index(word, 'b', back=.true.), scan(word, 'xyz'), verify(word, 'ab'), iachar(word(3:3))]
  if (word == 'abc' .or. trim(word) > 'abw') y(6, i) = 1
  word = adjustr(word)
  y(7, i) = index(word, 'a') + index(adjustl(word), 'b')
end subroutine

!$ocl kernel index(i)
subroutine derived_types(i, n, push, p)
  use physics, only: particle, vector, operator(+)
  integer :: i, n
  type(vector) :: push
  type(particle) :: p(n), moved
  moved = p(i)
  moved%velocity = moved%velocity + push
  moved%position = moved%position + moved%charge
  p(i) = moved
end subroutine

!$ocl kernel index(i)
subroutine calls_c(i, x, y)
  use iso_c_binding
  integer :: i
  real(8) :: x(16, *), y(16, *)
  interface
    real(c_double) function horner(n, coefficients, z) bind(C, name='Horner')
      import
      integer(c_int), value :: n
      real(c_double), intent(in) :: coefficients(n)
      complex(c_double_complex), value :: z
    end function
  end interface
  y(1, i) = horner(5, x(:, i), cmplx(x(6, i), x(7, i), 8))
end subroutine

real(c_double) function multiply_add(a, z, c) bind(C)
  use iso_c_binding
  real(c_double), value :: a
  complex(c_double_complex), value :: z
  real(c_double), intent(in) :: c
  multiply_add = a * (real(z) - aimag(z)) + c
end function

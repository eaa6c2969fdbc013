! A module that kernels in another file use.
module physics
  implicit none
  integer, parameter :: dp = selected_real_kind(12)
  real(dp), parameter :: weights(-1:1) = [0.25_dp, 0.5_dp, 0.25_dp]
  real(dp) :: dx, table(0:2, 2)
  integer :: shift = 3
  !$ocl export(dx, table)
  !$ocl export(shift)
  real(dp), allocatable :: history(:)

  type vector
    real(dp) :: x = 1, y = 2
  contains
    procedure :: length
  end type

  type particle
    real :: position(3)
    integer(2) :: charge
    type(vector) :: velocity
  end type

  interface operator(+)
    module procedure add_vectors
  end interface

  interface twice
    module procedure twice_integer, twice_real
  end interface

contains

  ! No kernel reaches this, so it may do what only a host can.
  subroutine report(n)
    integer :: n
    allocate (history(n))
    print *, history
  end subroutine

  elemental real(dp) function limited(x)
    real(dp), intent(in) :: x
    limited = max(-1.0_dp, min(1.0_dp, x))
  end function

  pure function cross(a, b) result(c)
    real(dp), intent(in) :: a(3), b(3)
    real(dp) :: c(3)
    c = [a(2) * b(3) - a(3) * b(2), a(3) * b(1) - a(1) * b(3), a(1) * b(2) - a(2) * b(1)]
  end function

  pure function reversed(a)
    real(dp), intent(in) :: a(:)
    real(dp) :: reversed(size(a))
    reversed = a(size(a):1:-1)
  end function

  real(dp) function mean(a, scale)
    real(dp), intent(in) :: a(:)
    real(dp), intent(in), optional :: scale
    mean = sum(a) / size(a)
    if (present(scale)) mean = mean * scale
  end function

  subroutine swap(n, a, b)
    integer :: n
    real(dp) :: a(n), b(n), held(n)
    held = a
    a = b
    b = held
  end subroutine

  type(vector) function add_vectors(a, b)
    type(vector), intent(in) :: a, b
    add_vectors = vector(a%x + b%x, a%y + b%y)
  end function

  real(dp) function length(self)
    class(vector), intent(in) :: self
    length = sqrt(self%x**2 + self%y**2)
  end function

  integer function twice_integer(k)
    integer, intent(in) :: k
    twice_integer = 2 * k + 1
  end function

  real(dp) function twice_real(x)
    real(dp), intent(in) :: x
    twice_real = 2 * x
  end function

  recursive integer function gcd(a, b) result(g)
    integer, intent(in) :: a, b
    g = a
    if (b /= 0) g = gcd(b, mod(a, b))
  end function

  !$ocl kernel index(i)
  subroutine in_a_module(i, x, y)
    integer :: i
    real(dp) :: x(16, *), y(16, *)
    y(1, i) = dot_product(weights, x(1:3, i)) + weights(mod(i, 3) - 1)
  end subroutine
end module

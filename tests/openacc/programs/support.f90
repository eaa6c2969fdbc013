! What the programs share. Each subroutine whose name starts with `case_` is one test: it must print what it prints when
! gfortran builds it without directives. One that starts with `fails_` must stop, with the words that its line quotes.
module support
  implicit none
  integer, parameter :: n = 1003, nx = 37, ny = 29, nz = 11
  type pair
    real(8) :: first, second
  end type

contains
  ! Small whole numbers, whose sums are the same in any order.
  pure function numbers(count, seed)
    integer, intent(in) :: count, seed
    real(8) :: numbers(count)
    integer :: i
    numbers = [(modulo(i * (2 * seed + 5) + seed, 23) - 11, i = 1, count)]
  end function

  pure function grid(seed)
    integer, intent(in) :: seed
    real(8) :: grid(nx, ny)
    grid = reshape(numbers(nx * ny, seed), [nx, ny])
  end function

  subroutine expect(condition)
    logical, intent(in) :: condition
    print "(a)", merge("right", "wrong", condition)
  end subroutine

  ! The digest depends on the place of each value.
  subroutine show(values)
    real(8), intent(in) :: values(:)
    integer :: i
    print *, size(values), sum([(values(i) * (modulo(i, 97) + 1), i = 1, size(values))])
  end subroutine
end module

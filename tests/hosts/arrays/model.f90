! Kernels whose arrays carry their own shapes.
module model
  implicit none
  type :: fields
    integer :: steps = 0
    real(8), allocatable :: density(:, :), scale
    logical, allocatable :: unused(:)
  end type
  type :: tile
    character(3) :: name = 'abc'
    type(fields) :: field
  end type
  type :: chunk
    real :: gain(2)
    type(tile), allocatable :: tiles(:)
  end type
  real(8), allocatable :: table(:, :), filled(:)
  integer, pointer :: picks(:) => null()
  type(chunk) :: shared
  !$ocl export(table, picks, shared)
contains
  !$ocl kernel index(i, j)
  subroutine smooth(i, j, a, b)
    integer :: i, j
    real(8), intent(in) :: a(0:, -1:)
    real(8) :: b(:, :)
    b(i, j) = a(i - 1, j - 2) + 100 * a(ubound(a, 1), lbound(a, 2)) + size(b, 2)
  end subroutine

  !$ocl kernel index(i) reduce(+:total)
  subroutine add_up(i, x, total)
    integer :: i
    real(8), contiguous :: x(:)
    real(8) :: total
    total = total + x(i) * size(x) + sum(x(:i))
  end subroutine

  !$ocl kernel
  subroutine fill(n)
    integer :: n, k
    filled = [(k * k, k = 1, n)]
  end subroutine

  !$ocl kernel index(i)
  subroutine look_up(i, x)
    integer :: i
    real(8) :: x(:)
    x(i) = table(picks(i), ubound(table, 2)) + filled(i) + size(filled)
  end subroutine

  !$ocl kernel index(j, t)
  subroutine advance(j, t, c)
    integer :: j, t
    type(chunk) :: c
    associate (f => c%tiles(t)%field)
      f%density(j, :) = f%density(j, :) * c%gain(2) * f%scale + lbound(f%density, 2) + shared%tiles(1)%field%density(j, 0)
      if (j == 1) f%steps = f%steps + merge(5, 1, allocated(f%unused)) + index(c%tiles(t)%name, 'c')
    end associate
  end subroutine

  !$ocl kernel index(t)
  subroutine copy_and_change(t, c, x)
    integer :: t
    type(chunk) :: c
    real(8) :: x(:)
    type(chunk) :: own
    type(fields) :: one
    own = c
    own%tiles(t)%field%density = 1
    one = own%tiles(t)%field
    one = own%tiles(3 - t)%field
    own%tiles = own%tiles(2:1:-1)
    x(t) = sum(own%tiles(3 - t)%field%density) + 10 * sum(one%density) + 100 * sum(c%tiles(t)%field%density)
  end subroutine

  !$ocl kernel
  subroutine grow(c)
    type(chunk) :: c
    c%tiles(1)%field%density = reshape([1d0], [1, 1])
  end subroutine
end module

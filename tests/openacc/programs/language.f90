! The language inside regions.
module language
  use support
  implicit none
  integer, parameter :: wp = selected_real_kind(12)
  real(wp), parameter :: weights(3) = [1, -2, 4]
  real(8), allocatable :: field(:, :)
  real(8), pointer :: view(:) => null()
  real(8) :: offset = 0

  type point
    real(8) :: x, y
    integer :: tag = 7
  end type
  type fields
    real(8), allocatable :: density(:, :), energy(:)
    real(8), pointer :: alias(:) => null()
    integer :: width
  end type
  type tile
    type(fields) :: field
  end type
  type chunks
    type(tile), allocatable :: tiles(:)
  end type
  type solver
    real(8), allocatable :: values(:)
    real(8) :: step
  contains
    procedure :: advance
  end type
  type(chunks) :: chunk

  interface twice
    module procedure twice_real, twice_integer
  end interface
  interface operator(+)
    module procedure add_points
  end interface
contains
  subroutine shift(a, first)
    integer, intent(in) :: first
    real(8), intent(inout) :: a(first:, 0:)
    integer :: i, j
    !$acc parallel loop collapse(2)
    do j = 0, ubound(a, 2)
      do i = lbound(a, 1), ubound(a, 1)
        a(i, j) = a(i, j) + i * j + size(a, 1)
      end do
    end do
  end subroutine

  subroutine case_assumed_shape
    real(8) :: a(nx, ny)
    a = grid(1)
    call shift(a, -3); call shift(a(2:9, 3:), 1); call shift(a(nx:1:-2, ::3), 5)
    call show([a])
  end subroutine

  subroutine of_assumed_size(x, count)
    integer, intent(in) :: count
    real(8), intent(inout) :: x(2, *)
    integer :: i
    !$acc parallel loop copy(x(:, :count))
    do i = 1, count
      x(1, i) = x(2, i) + i
    end do
  end subroutine

  subroutine case_assumed_size
    real(8) :: x(n)
    x = numbers(n, 1)
    call of_assumed_size(x, 400)
    call show(x)
  end subroutine

  subroutine with_optionals(x, y, factor)
    real(8), intent(inout) :: x(:)
    real(8), intent(in), optional :: y(:), factor
    integer :: i
    !$acc parallel loop
    do i = 1, size(x)
      if (present(y)) x(i) = x(i) + y(i)
      if (present(factor)) x(i) = x(i) * factor
    end do
  end subroutine

  subroutine case_optional_arguments
    real(8) :: x(n)
    x = 1
    call with_optionals(x); call with_optionals(x, numbers(n, 2)); call with_optionals(x, factor=3d0)
    call show(x)
  end subroutine

  subroutine case_module_allocatable
    integer :: i, j
    allocate (field(-1:nx, 0:ny))
    offset = 4
    !$acc parallel loop collapse(2)
    do j = 0, ny
      do i = -1, nx
        field(i, j) = i * j + offset + lbound(field, 1)
      end do
    end do
    call show([field])
  end subroutine

  subroutine case_module_pointer
    real(8), target :: a(nx, ny)
    integer :: i
    a = grid(2); view(0:) => a(4, :)
    !$acc parallel loop
    do i = 0, ny - 1
      view(i) = i
    end do
    call show([a])
  end subroutine

  pure real(8) function from_module(i)
    integer, intent(in) :: i
    from_module = field(i, 2) + offset
  end function

  subroutine case_module_variables_in_procedure
    real(8) :: x(nx)
    integer :: i
    field = grid(3); offset = 9
    !$acc parallel loop
    do i = 1, nx
      x(i) = from_module(i)
    end do
    call show(x)
  end subroutine

  subroutine case_not_allocated
    real(8), allocatable :: extra(:)
    real(8) :: x(n)
    integer :: i
    !$acc parallel loop
    do i = 1, n
      x(i) = 1
      if (allocated(extra)) x(i) = extra(i)
    end do
    call show(x)
  end subroutine

  elemental type(point) function add_points(a, b)
    type(point), intent(in) :: a, b
    add_points = point(a%x + b%x, a%y + b%y)
  end function

  subroutine case_plain_types
    type(point) :: points(n), origin, own
    integer :: i
    origin = point(1, 2)
    !$acc parallel loop private(own)
    do i = 1, n
      own = point(i, -i, 0)
      points(i) = own + origin
    end do
    call show([points%x, points%y, real(points%tag, 8)])
  end subroutine

  subroutine make_chunk
    integer :: t
    allocate (chunk%tiles(3))
    do t = 1, 3
      allocate (chunk%tiles(t)%field%density(0:nx - 1, ny), source=grid(t))
      chunk%tiles(t)%field%width = 10 * t
    end do
  end subroutine

  subroutine show_chunk
    call show([chunk%tiles(1)%field%density, chunk%tiles(2)%field%density, chunk%tiles(3)%field%density])
  end subroutine

  subroutine case_deep_components
    integer :: t, j, k
    call make_chunk
    do t = 1, 3
      !$acc parallel loop collapse(2)
      do k = 1, ny
        do j = 0, chunk%tiles(t)%field%width
          chunk%tiles(t)%field%density(j, k) = chunk%tiles(t)%field%density(j, k) + j * t
        end do
      end do
    end do
    call show_chunk
  end subroutine

  subroutine case_tiles_chosen_on_device
    integer :: t, j, k
    call make_chunk
    !$acc parallel loop collapse(2)
    do t = 1, 3
      do k = 1, ny
        do j = 0, chunk%tiles(t)%field%width
          chunk%tiles(t)%field%density(j, k) = k - j * t
        end do
      end do
    end do
    call show_chunk
  end subroutine

  subroutine case_manual_deep_copy
    integer :: t, k
    call make_chunk
    !$acc enter data copyin(chunk, chunk%tiles)
    do t = 1, 3
      !$acc enter data copyin(chunk%tiles(t)%field%density)
    end do
    !$acc parallel loop collapse(2) present(chunk)
    do t = 1, 3
      do k = 1, ny
        chunk%tiles(t)%field%density(:, k) = t * k
      end do
    end do
    do t = 1, 3
      !$acc exit data copyout(chunk%tiles(t)%field%density)
    end do
    !$acc exit data delete(chunk%tiles, chunk)
    call show_chunk
  end subroutine

  pure real(8) function energy_at(state, i)
    type(fields), intent(in) :: state
    integer, intent(in) :: i
    energy_at = state%energy(i) * state%width + state%alias(i)
  end function

  subroutine case_whole_object_as_argument
    type(fields) :: state
    real(8), target :: other(2 * n)
    real(8) :: x(n)
    integer :: i
    other = numbers(2 * n, 4); state%energy = numbers(n, 3); state%width = 3; state%alias => other(::2)
    !$acc data copyin(state, state%energy, other) attach(state%alias)
    !$acc parallel loop
    do i = 1, n
      x(i) = energy_at(state, i)
    end do
    !$acc end data
    call show(x)
  end subroutine

  subroutine advance(this)
    class(solver), intent(inout) :: this
    integer :: i
    !$acc parallel loop
    do i = 1, size(this%values)
      this%values(i) = this%values(i) * this%step
    end do
  end subroutine

  subroutine case_type_bound_procedure
    type(solver) :: own
    own = solver(numbers(n, 5), 3)
    call own%advance()
    call show(own%values)
  end subroutine

  subroutine case_local_type
    type pair
      integer :: low, high
    end type
    type(pair) :: pairs(n)
    integer :: i
    !$acc parallel loop
    do i = 1, n
      pairs(i) = pair(i, 2 * i)
    end do
    print *, sum(pairs%low), sum(pairs%high)
  end subroutine

  subroutine case_constants_and_kinds
    integer, parameter :: short = selected_int_kind(4), order(2, 2) = reshape([3, 1, 2, 1], [2, 2])
    real(wp), parameter :: half = 0.5_wp
    real(wp) :: x(n)
    integer(short) :: small(n)
    integer(1) :: bytes(n)
    logical(1) :: odd(n)
    integer :: i
    !$acc parallel loop
    do i = 1, n
      small(i) = int(i, short); bytes(i) = int(modulo(i, 100), 1); odd(i) = btest(i, 0)
      x(i) = half * weights(order(modulo(i, 2) + 1, 1)) + 0.25_wp
    end do
    call show([x, real(small, 8), real(bytes, 8), merge(1d0, 0d0, odd)])
  end subroutine

  subroutine case_common_block
    real(8) :: x(n), factor
    integer :: i
    common /state/ factor, x
    factor = 3
    !$acc parallel loop copy(/state/)
    do i = 1, n
      x(i) = factor * i
    end do
    call show(x)
  end subroutine

  subroutine case_internal_procedures
    real(8) :: x(n), base
    integer :: i
    base = 6
    !$acc parallel loop
    do i = 1, n
      call store(i, raised(i))
    end do
    call show(x)
  contains
    real(8) function raised(k)
      !$acc routine seq
      integer, intent(in) :: k
      raised = base + k
    end function
    subroutine store(k, value)
      !$acc routine seq
      integer, intent(in) :: k
      real(8), intent(in) :: value
      x(k) = value
    end subroutine
  end subroutine

  elemental real(8) function twice_real(x)
    real(8), intent(in) :: x
    twice_real = 2 * x
  end function

  elemental integer function twice_integer(k)
    integer, intent(in) :: k
    twice_integer = 2 * k + 1
  end function

  subroutine case_generic_procedures
    real(8) :: x(n)
    integer :: i
    x = numbers(n, 6)
    !$acc parallel loop
    do i = 1, n
      x(i) = twice(x(i)) + twice(i)
    end do
    call show(x)
  end subroutine

  subroutine smooth(column)
    !$acc routine vector
    real(8), intent(inout) :: column(:)
    real(8) :: old(size(column))
    integer :: i
    old = column
    !$acc loop vector
    do i = 2, size(column) - 1
      column(i) = old(i - 1) + old(i + 1)
    end do
  end subroutine

  subroutine case_routine_with_sections
    real(8) :: a(nx, ny)
    integer :: i
    a = grid(7)
    !$acc parallel loop gang
    do i = 1, nx
      call smooth(a(i, :))
    end do
    call show([a])
  end subroutine

  subroutine case_array_intrinsics
    real(8) :: a(nx, ny), x(ny), m(2, 2)
    integer :: j
    a = grid(8); m = reshape([1, 2, 3, 4], [2, 2])
    !$acc parallel loop
    do j = 1, ny
      x(j) = sum(a(:, j)) + maxloc(a(:, j), 1) + sum(matmul(m, a(1:2, j)))
    end do
    call show(x)
  end subroutine

  subroutine case_characters
    character(8) :: words(n), stem
    integer :: i
    stem = 'item'
    !$acc parallel loop
    do i = 1, n
      words(i) = trim(stem) // achar(48 + modulo(i, 10))
    end do
    print *, words(1), words(n)
  end subroutine

  subroutine case_complex_numbers
    complex(8) :: z(n), turn
    integer :: i
    turn = (0, 1)
    !$acc parallel loop
    do i = 1, n
      z(i) = conjg(turn * cmplx(i, 2, 8))
    end do
    call show([z%re, z%im])
  end subroutine

  pure function evens(count) result(list)
    integer, intent(in) :: count
    integer, allocatable :: list(:)
    integer :: k
    list = [(2 * k, k = 1, count)]
  end function

  pure real(8) function with_allocatables(count)
    integer, intent(in) :: count
    real(8), allocatable :: work(:, :), copy(:, :)
    integer, allocatable :: list(:)
    allocate (work(0:count, 2), source=1d0)
    work(0, :) = count
    copy = work
    deallocate (work)
    call move_alloc(copy, work)
    list = evens(count)
    list = [list, 5]
    with_allocatables = sum(work) + lbound(work, 1) + sum(list) + merge(1, 0, allocated(copy))
  end function

  subroutine case_local_allocatables
    real(8) :: x(200)
    integer :: i
    !$acc parallel loop
    do i = 1, 200
      x(i) = with_allocatables(modulo(i, 9))
    end do
    call show(x)
  end subroutine

  subroutine case_list_output
    real(8) :: x(3)
    x = [1.5d0, -2d10, 1d-7]
    print *, 'before'
    !$acc serial
    print *, 'inside', 42, x, .true., 0.25, (1.0, -2.5), 7_8
    write (*, *) x(1), 'text'
    !$acc end serial
    print *, 'after'
  end subroutine

  subroutine case_formatted_output
    real(8) :: x(3)
    x = [1.5d0, -2d10, 1d-7]
    !$acc serial
    print '(a, i5, 1x, i0, f8.3, 2es12.4)', 'row', 42, -7, x
    write (6, 10) x, .false.
    write (*, '(2i3)') 1, 2, 3, 4, 5
    !$acc end serial
10  format('e:', 3e12.4, /, l2)
  end subroutine

  subroutine case_output_to_strings
    character(16) :: names(50)
    integer :: i
    !$acc parallel loop
    do i = 1, 50
      write (names(i), '("n", i4.3, f7.2)') i, i / 8d0
    end do
    print *, names(1), names(50)
  end subroutine

  subroutine fails_error_stop ! "too large"
    integer :: i, limit
    limit = 5
    !$acc parallel loop
    do i = 1, 6
      if (i > limit) error stop 'too large'
    end do
  end subroutine
end module

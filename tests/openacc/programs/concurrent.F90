! `do concurrent`. gfortran 12 has no locality, so its build leaves that out.
#ifdef SERIAL
#define LOCALITY(list)
#else
#define LOCALITY(list) list
#endif
module concurrent
  use support
  implicit none
contains
  subroutine case_one_index
    real(8) :: x(n), y(n)
    integer :: i
    x = numbers(n, 1); y = 1
    do concurrent (i = 1:n)
      y(i) = y(i) + 3 * x(i)
    end do
    call show(y)
  end subroutine

  subroutine case_three_indices
    real(8) :: a(nx, ny, nz)
    integer :: i, j, k
    a = 0
    do concurrent (i = 1:nx:2, k = nz:1:-1, j = 2:ny)
      a(i, j, k) = i + j * k
    end do
    call show([a])
  end subroutine

  subroutine case_mask
    real(8) :: a(nx, ny)
    integer :: i, j
    a = grid(2)
    do concurrent (j = 1:ny, i = 1:nx, a(i, j) > 0 .and. i /= j)
      a(i, j) = -i
    end do
    call show([a])
  end subroutine

  subroutine case_index_is_the_loops_own
    real(8) :: x(n)
    integer :: i
    i = 77
    do concurrent (i = 1:n)
      x(i) = i
    end do
    call show(x)
  end subroutine

  subroutine case_nested
    real(8) :: a(nx, ny)
    integer :: i, j
    a = 0
    do concurrent (j = 1:ny)
      do concurrent (i = 1:nx)
        a(i, j) = i - j
      end do
    end do
    do concurrent (j = 1:ny)
      do concurrent (i = 1:j)
        a(i, j) = 5
      end do
    end do
    call show([a])
  end subroutine

  subroutine case_locality
    real(8) :: x(n), t, base, work(2)
    integer :: i
    base = 4
    do concurrent (i = 1:n) LOCALITY(local(t, work) local_init(base) shared(x))
      t = base + i
      work = [t, 2 * t]
      x(i) = sum(work)
    end do
    call show(x)
  end subroutine

  subroutine case_reduce
    real(8) :: x(n), total, least
    integer :: i
    x = numbers(n, 3); total = 2; least = 50
    do concurrent (i = 1:n) LOCALITY(reduce(+:total) reduce(min:least))
      total = total + x(i)
      least = min(least, x(i))
    end do
    print *, total, least
  end subroutine

  subroutine case_unstated_sum
    real(8) :: x(n), total
    integer :: i
    x = numbers(n, 4); total = 0
    do concurrent (i = 1:n)
      total = total + x(i)
    end do
    print *, total
  end subroutine

  subroutine case_unstated_private
    real(8) :: x(n), t, work(3)
    integer :: i, k
    x = numbers(n, 5)
    do concurrent (i = 1:n)
      t = x(i) + 1
      do k = 1, 3
        work(k) = t * k
      end do
      x(i) = sum(work)
    end do
    call show(x)
  end subroutine

  subroutine case_one_iteration_sets
    real(8) :: x(n)
    integer :: i, found
    x = 0; x(612) = 1; found = -1
    do concurrent (i = 1:n)
      if (x(i) > 0) found = i
    end do
    print *, found
  end subroutine

  pure subroutine negate(x)
    real(8), intent(inout) :: x(:)
    integer :: i
    do concurrent (i = 1:size(x))
      x(i) = -x(i)
    end do
  end subroutine

  subroutine case_in_pure_procedure
    real(8) :: a(nx, ny)
    integer :: j
    a = grid(6)
    call negate(a(2, :))
    do concurrent (j = 1:ny:2)
      call negate(a(:, j))
    end do
    call show([a])
  end subroutine

  subroutine case_host_changes_between
    real(8), allocatable :: x(:)
    integer :: i, round
    x = numbers(n, 7)
    do round = 1, 3
      do concurrent (i = 1:n)
        x(i) = x(i) + i
      end do
      x(round) = sum(x)
    end do
    call show(x)
  end subroutine

  subroutine case_block
    real(8) :: x(n)
    integer :: i
    do concurrent (i = 1:n)
      block
        integer :: digits(3)
        digits = [modulo(i, 10), modulo(i / 10, 10), i / 100]
        x(i) = maxval(digits)
      end block
    end do
    call show(x)
  end subroutine

  subroutine case_inside_a_region
    real(8) :: a(nx, ny)
    integer :: i, j
#ifndef SERIAL
    !$acc parallel loop
#endif
    do j = 1, ny
      do concurrent (i = 1:nx)
        a(i, j) = i * j
      end do
    end do
    call show([a])
  end subroutine

  subroutine device_present_data_stays
    real(8) :: x(n)
    integer :: i
    x = 0
    !$acc data copy(x)
    do concurrent (i = 1:n)
      x(i) = i
    end do
    call expect(x(n) == 0)
    !$acc end data
    call expect(x(n) == n)
  end subroutine

  pure subroutine add_one(x, i)
    real(8), intent(inout) :: x(:)
    integer, intent(in) :: i
    x(i) = x(i) + 1
  end subroutine

  pure subroutine spread_out(work, i)
    real(8), intent(inout) :: work(4)
    integer, intent(in) :: i
    work = i
  end subroutine

  subroutine case_arrays_that_procedures_take_whole
    real(8) :: x(20 * n), work(4), y(20 * n)
    integer :: i
    x = 0
    do concurrent (i = 1:20 * n)
      call add_one(x, i)
      call spread_out(work, i)
      y(i) = sum(work)
    end do
    call show(x); call show(y)
  end subroutine

  subroutine case_a_component_as_work_space
    type bag
      real(8), allocatable :: work(:)
    end type
    type(bag) :: own
    real(8) :: y(20 * n)
    integer :: i
    allocate (own%work(9))
    do concurrent (i = 1:20 * n)
      own%work = i
      y(i) = sum(own%work)
    end do
    call show(y)
  end subroutine

  subroutine fails_to_reshape_work_space ! "cannot allocate 'work' by assigning"
    real(8), allocatable :: work(:)
    real(8) :: x(4), y(4)
    integer :: i
    x = 1
    allocate (work(2))
    do concurrent (i = 1:4)
      if (i > 0) work = x(:i)
      y(i) = sum(work)
    end do
    call show(y)
  end subroutine

  subroutine fails_to_allocate_for_the_host ! "has allocated a component"
    type bag
      real(8), allocatable :: values(:)
    end type
    type(bag) :: bags(4)
    integer :: i
    do concurrent (i = 1:4)
      allocate (bags(i)%values(i))
    end do
  end subroutine
end module

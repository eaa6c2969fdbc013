! OpenACC's `kernels`, where the compiler finds out what may run in parallel.
module kernels
  use support
  implicit none
contains
  subroutine case_independent_nest
    real(8) :: a(nx, ny), b(nx, ny)
    integer :: i, j
    a = grid(1); b = 0
    !$acc kernels
    do j = 2, ny
      do i = 2, nx
        b(i, j) = a(i - 1, j) - a(i, j - 1)
      end do
    end do
    do j = 1, ny
      do i = 1, nx
        a(i, j) = 2 * b(i, j)
      end do
    end do
    !$acc end kernels
    call show([a])
  end subroutine

  subroutine case_dependent_loop
    real(8) :: x(n)
    integer :: i
    x = numbers(n, 2)
    !$acc kernels loop
    do i = 2, n
      x(i) = x(i) + x(i - 1)
    end do
    call show(x)
  end subroutine

  subroutine case_dependent_outer_loop
    real(8) :: a(nx, ny)
    integer :: i, j
    a = grid(2)
    !$acc kernels
    do j = 2, ny
      do i = 1, nx
        a(i, j) = a(i, j) + a(i, j - 1)
      end do
    end do
    !$acc end kernels
    call show([a])
  end subroutine

  subroutine case_wavefront
    real(8) :: a(nx, ny)
    integer :: i, j
    a = grid(3)
    !$acc kernels
    do j = 2, ny
      do i = 2, nx - 1
        a(i, j) = a(i + 1, j - 1) + 1
      end do
    end do
    !$acc end kernels
    call show([a])
  end subroutine

  subroutine case_marked_scatter
    real(8) :: x(n)
    integer :: place(n), i
    place = [(n + 1 - i, i = 1, n)]
    !$acc kernels loop independent
    do i = 1, n
      x(place(i)) = i
    end do
    call show(x)
  end subroutine

  subroutine case_unmarked_scatter
    real(8) :: x(7)
    integer :: place(n), i
    place = [(modulo(i, 7) + 1, i = 1, n)]; x = 0
    !$acc kernels
    do i = 1, n
      x(place(i)) = x(place(i)) + i
    end do
    !$acc end kernels
    call show(x)
  end subroutine

  subroutine case_array_statements
    real(8) :: a(nx, ny), b(nx, ny), x(nx)
    a = grid(4)
    !$acc kernels
    b = 1
    b(2:nx, :) = b(2:nx, :) + abs(a(1:nx - 1, :))
    x(:) = b(nx:1:-1, 3)
    a(::2, 2:) = -4
    !$acc end kernels
    call show([a, b, x])
  end subroutine

  subroutine case_overlapping_statement
    real(8) :: x(n)
    x = numbers(n, 5)
    !$acc kernels
    x(2:) = x(:n - 1)
    !$acc end kernels
    call show(x)
  end subroutine

  subroutine case_where
    real(8) :: x(n)
    x = numbers(n, 6)
    !$acc kernels
    where (x < 0) x = -2 * x
    !$acc end kernels
    call show(x)
  end subroutine

  subroutine case_intrinsic_reductions
    real(8) :: a(nx, ny), x(n), total, largest, dot
    integer :: positive
    logical :: some
    a = grid(7); x = numbers(n, 1)
    !$acc kernels
    total = sum(a * a)
    largest = maxval(abs(a(2:5, :)))
    dot = dot_product(x, x)
    positive = count(x > 0)
    some = any(x > 10)
    !$acc end kernels
    print *, total, largest, dot, positive, some
  end subroutine

  subroutine case_scalar_between_loops
    real(8) :: x(n), largest
    integer :: i
    x = numbers(n, 8)
    !$acc kernels
    largest = 0
    do i = 1, n
      largest = max(largest, x(i))
    end do
    largest = largest + 1
    do i = 1, n
      x(i) = x(i) - largest
    end do
    !$acc end kernels
    call show([x, largest])
  end subroutine

  subroutine case_last_value
    real(8) :: x(n), t
    integer :: i
    x = numbers(n, 9)
    !$acc kernels
    do i = 1, n
      t = x(i) + i
      x(i) = 2 * t
    end do
    !$acc end kernels
    call show([x, t])
  end subroutine

  subroutine case_time_loop_inside
    real(8) :: x(n), y(n)
    integer :: i, round
    x = numbers(n, 3)
    !$acc kernels
    do round = 1, 4
      do i = 2, n - 1
        y(i) = x(i - 1) - x(i + 1) + round
      end do
      x(2:n - 1) = y(2:n - 1)
    end do
    !$acc end kernels
    call show(x)
  end subroutine

  subroutine case_aliased_pointers
    real(8), target :: x(n)
    real(8), pointer :: p(:), q(:)
    integer :: i
    x = numbers(n, 4); p => x(2:); q => x(:n - 1)
    !$acc kernels
    do i = 1, n - 1
      p(i) = q(i) + 1
    end do
    !$acc end kernels
    call show(x)
  end subroutine

  subroutine case_reduction_clause
    real(8) :: a(nx, ny), s
    integer :: i, j
    a = grid(5); s = 0
    !$acc kernels
    !$acc loop independent reduction(+:s)
    do j = 1, ny
      !$acc loop independent reduction(+:s)
      do i = 1, nx
        s = s + a(i, j)
      end do
    end do
    !$acc end kernels
    print *, s
  end subroutine

  subroutine case_counters_keep_their_values
    real(8) :: x(n)
    integer :: i, j, after
    x = 0; x(41) = 1
    !$acc kernels
    do j = 1, n
      if (x(j) > 0) exit
    end do
    do i = 1, n, 2
      x(i) = i
    end do
    after = i
    !$acc end kernels
    print *, i, j, after
  end subroutine

  subroutine case_sum_of_another_type
    real(8) :: x(10)
    integer :: whole
    x = 0.5d0
    !$acc kernels
    whole = sum(x)
    !$acc end kernels
    print *, whole
  end subroutine

  subroutine fails_assignment_that_reallocates ! "kernels.f90:" "'y'"
    real(8), allocatable :: x(:), y(:)
    x = numbers(10, 1); y = x(:5)
    !$acc kernels
    y = 2 * x
    !$acc end kernels
  end subroutine

  subroutine case_a_statement_that_sums_its_own_target
    real(8) :: a(64)
    a = numbers(64, 1)
    !$acc kernels
    a = a - sum(a) / 64
    !$acc end kernels
    call show(a)
  end subroutine

  subroutine case_an_inner_exit
    real(8) :: a(nx, ny)
    integer :: i, j
    a = 0
    !$acc kernels
    do j = 2, ny
      do i = 1, nx
        if (i == j) exit
        a(i, j) = a(i, j - 1) + 1
      end do
    end do
    !$acc end kernels
    call show([a])
  end subroutine

  subroutine case_bounds_that_the_loop_changes
    integer :: i, k, m(80)
    m = 0; k = 1
    !$acc kernels
    do i = k, 64
      k = i + 1
      m(i) = i
    end do
    !$acc end kernels
    print *, k, sum(m)
  end subroutine

  subroutine case_the_host_tests_what_the_device_has
    type switches
      integer :: flag, rounds
    end type
    type(switches) :: s
    integer :: i, k, round, m(n)
    s = switches(0, 0); m = 0; k = 0
    !$acc enter data copyin(s, k)
    !$acc serial present(s, k)
    s%flag = 1; s%rounds = 3; k = 1
    !$acc end serial
    !$acc kernels
    if (s%flag == 1 .and. k == 1) then
      do round = 1, s%rounds
        m = m + round
      end do
    end if
    !$acc end kernels
    !$acc exit data delete(s, k)
    print *, sum(m)
  end subroutine
end module

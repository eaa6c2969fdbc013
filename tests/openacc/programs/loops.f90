! OpenACC's compute constructs and loops.
module loops
  use support
  implicit none
contains
  subroutine case_parallel_loop
    real(8) :: x(n), y(n), a
    integer :: i
    x = numbers(n, 1); y = numbers(n, 2); a = 3
    !$acc parallel loop
    do i = 1, n
      y(i) = a * x(i) + y(i)
    end do
    call show(y)
  end subroutine

  subroutine case_steps
    real(8) :: y(n)
    integer :: i, step
    y = 0; step = -7
    !$acc parallel loop
    do i = n, 5, step
      y(i) = i
    end do
    !$acc end parallel loop
    !$acc parallel loop
    do i = 2, n, 3
      y(i) = y(i) - 1
    end do
    call show(y)
  end subroutine

  subroutine case_no_iterations
    real(8) :: y(n)
    real(8), allocatable :: empty(:)
    integer :: i, last
    y = 1; last = -4; empty = y(:0)
    !$acc parallel loop
    do i = 1, last
      y(i) = empty(i)
    end do
    call show(y)
  end subroutine

  subroutine case_collapse
    real(8) :: a(nx, ny), b(nx, ny)
    integer :: i, j
    a = grid(1); b = 0
    !$acc parallel loop collapse(2) copyin(a) copy(b)
    do j = 2, ny - 1
      do i = 2, nx - 1
        b(i, j) = a(i - 1, j) + a(i + 1, j) + a(i, j - 1) + a(i, j + 1)
      end do
    end do
    call show([b])
  end subroutine

  subroutine case_gang_worker_vector
    real(8) :: a(0:nx, -1:ny, nz)
    integer :: i, j, k
    !$acc parallel num_gangs(4) num_workers(2) vector_length(32) copyout(a)
    !$acc loop gang
    do k = 1, nz
      !$acc loop worker
      do j = -1, ny
        !$acc loop vector
        do i = 0, nx
          a(i, j, k) = i + 100 * j - k
        end do
      end do
    end do
    !$acc end parallel
    call show([a])
  end subroutine

  subroutine case_four_indices
    real(8) :: a(5, 4, 3, 6)
    integer :: i, j, k, l
    !$acc parallel loop collapse(4)
    do l = 1, 6
      do k = 1, 3
        do j = 1, 4
          do i = 1, 5
            a(i, j, k, l) = i * j - k * l
          end do
        end do
      end do
    end do
    call show([a])
  end subroutine

  subroutine case_tile
    real(8) :: a(nx, ny), b(ny, nx)
    integer :: i, j
    a = grid(3)
    !$acc parallel loop tile(8, *)
    do j = 1, ny
      do i = 1, nx
        b(j, i) = a(i, j)
      end do
    end do
    call show([b])
  end subroutine

  subroutine case_seq_inside
    real(8) :: a(nx, ny)
    integer :: i, j
    a = grid(4)
    !$acc parallel loop
    do i = 1, nx
      !$acc loop seq
      do j = 2, ny
        a(i, j) = a(i, j) + a(i, j - 1)
      end do
    end do
    call show([a])
  end subroutine

  subroutine case_seq_outside
    real(8) :: a(nx, ny)
    integer :: i, j
    a = grid(5)
    !$acc parallel
    !$acc loop seq
    do j = 2, ny
      !$acc loop gang vector
      do i = 1, nx
        a(i, j) = a(i, j) - a(i, j - 1)
      end do
    end do
    !$acc end parallel
    call show([a])
  end subroutine

  subroutine case_triangle
    real(8) :: a(nx, ny)
    integer :: i, j
    a = 0
    !$acc parallel loop gang
    do j = 1, ny
      !$acc loop vector
      do i = j, nx
        a(i, j) = i - j
      end do
    end do
    call show([a])
  end subroutine

  subroutine case_private_scalars
    real(8) :: x(n), t, u
    integer :: i
    x = numbers(n, 6)
    !$acc parallel loop private(t)
    do i = 1, n
      t = 2 * x(i)
      u = t + 1
      x(i) = t * u
    end do
    call show(x)
  end subroutine

  subroutine case_private_array
    real(8) :: a(nx, ny), work(4)
    integer :: i, j, k
    a = grid(7)
    !$acc parallel loop collapse(2) private(work)
    do j = 1, ny
      do i = 1, nx
        do k = 1, 4
          work(k) = a(i, j) * k
        end do
        a(i, j) = sum(work) - work(2)
      end do
    end do
    call show([a])
  end subroutine

  subroutine solve_columns(a, levels)
    integer, intent(in) :: levels
    real(8), intent(inout) :: a(nx, levels)
    real(8) :: work(levels)
    integer :: i, k
    !$acc parallel loop private(work)
    do i = 1, nx
      work(1) = a(i, 1)
      do k = 2, levels
        work(k) = a(i, k) - work(k - 1)
      end do
      do k = levels - 1, 1, -1
        a(i, k) = work(k) + a(i, k + 1)
      end do
    end do
  end subroutine

  subroutine case_private_automatic_array
    real(8) :: a(nx, ny)
    a = grid(8)
    call solve_columns(a, ny)
    call show([a])
  end subroutine

  subroutine case_firstprivate
    real(8) :: x(n), weights(3), scale
    integer :: i
    weights = [1, -2, 3]; scale = 4
    !$acc parallel loop firstprivate(weights, scale)
    do i = 1, n
      x(i) = scale * weights(modulo(i, 3) + 1)
    end do
    call show(x)
  end subroutine

  subroutine case_two_loops
    real(8) :: x(n), y(n), shift
    integer :: i
    !$acc parallel copyout(x, y)
    shift = 5
    !$acc loop
    do i = 1, n
      x(i) = i + shift
    end do
    !$acc loop
    do i = 1, n
      y(i) = x(i) * shift
    end do
    !$acc end parallel
    call show(y)
  end subroutine

  subroutine case_serial
    real(8) :: x(n)
    integer :: i
    x = numbers(n, 9)
    !$acc serial
    x(1) = 7
    do i = 2, n
      x(i) = x(i) + x(i - 1)
    end do
    !$acc end serial
    !$acc serial loop
    do i = 2, n
      x(i) = x(i) - x(i - 1)
    end do
    call show(x)
  end subroutine

  subroutine case_cycle_and_exit
    real(8) :: x(n)
    integer :: i, k
    x = 0
    !$acc parallel loop
    rows: do i = 1, n
      if (modulo(i, 5) == 0) cycle
      do k = 1, 10
        if (k * k > i) exit
        if (k == 9) cycle rows
      end do
      x(i) = k
    end do rows
    call show(x)
  end subroutine

  subroutine case_select_and_while
    real(8) :: x(n)
    integer :: i, m, steps
    !$acc parallel loop
    do i = 1, n
      m = i; steps = 0
      do while (m /= 1)
        select case (modulo(m, 2))
        case (0); m = m / 2
        case default; m = 3 * m + 1
        end select
        steps = steps + 1
      end do
      x(i) = steps
    end do
    call show(x)
  end subroutine

  subroutine case_condition_between_loops
    real(8) :: x(n)
    integer :: i, mode
    do mode = 1, 2
      !$acc parallel
      if (mode == 1) then
        !$acc loop
        do i = 1, n
          x(i) = i
        end do
      else
        !$acc loop
        do i = 1, n
          x(i) = -x(i)
        end do
      end if
      !$acc end parallel
      call show(x)
    end do
  end subroutine

  subroutine case_if_clause
    real(8) :: x(n)
    integer :: i, round
    x = 0
    do round = 1, 2
      !$acc parallel loop if(round == 2)
      do i = 1, n
        x(i) = x(i) + i * round
      end do
    end do
    call show(x)
  end subroutine

  subroutine case_wide_counter
    real(8) :: x(n)
    integer(8) :: i, base
    base = 2_8**40
    !$acc parallel loop
    do i = base + 1, base + n
      x(i - base) = modulo(i, 1000_8)
    end do
    call show(x)
  end subroutine

  subroutine case_statements_between_loops
    real(8) :: a(nx, ny), factor
    integer :: i, j
    a = grid(2)
    !$acc parallel loop gang
    do j = 1, ny
      factor = j - 3
      !$acc loop vector
      do i = 1, nx
        a(i, j) = a(i, j) * factor
      end do
    end do
    call show([a])
  end subroutine

  subroutine case_gang_private_row
    real(8) :: a(nx, ny), row(nx)
    integer :: i, j
    a = grid(3)
    !$acc parallel loop gang private(row)
    do j = 1, ny
      !$acc loop vector
      do i = 1, nx
        row(i) = a(nx + 1 - i, j)
      end do
      !$acc loop vector
      do i = 1, nx
        a(i, j) = row(i)
      end do
    end do
    call show([a])
  end subroutine

  subroutine case_block_and_associate
    real(8) :: a(nx, ny)
    integer :: i
    a = grid(1)
    associate (column => a(:, 3), row => a(2, 4:))
      !$acc parallel loop
      do i = 1, size(row)
        block
          real(8) :: t
          t = i
          row(i) = t
        end block
      end do
      !$acc parallel loop
      do i = 1, nx
        associate (own => column(i))
          own = own + i
        end associate
      end do
    end associate
    call show([a])
  end subroutine

  subroutine case_async
    real(8) :: x(n)
    integer :: i, round
    x = 0
    !$acc data copy(x)
    do round = 1, 20
      !$acc parallel loop async(1)
      do i = 1, n
        x(i) = x(i) + round
      end do
    end do
    !$acc update self(x) async(1)
    !$acc wait(1)
    call show(x)
    !$acc end data
  end subroutine

  subroutine case_sum_and_extremes
    real(8) :: x(n), total, largest, least
    integer :: i
    x = numbers(n, 1); total = 10; largest = -99; least = 99
    !$acc parallel loop reduction(+:total) reduction(max:largest) reduction(min:least)
    do i = 1, n
      total = total + x(i)
      largest = max(largest, x(i))
      least = min(least, x(i))
    end do
    print *, total, largest, least
  end subroutine

  subroutine case_other_reductions
    integer :: i, all_bits, any_bits, odd_bits
    integer(8) :: doubled
    logical :: every, some, even, odd
    all_bits = -1; any_bits = 0; odd_bits = 0; doubled = 3
    every = .true.; some = .false.; even = .true.; odd = .false.
    !$acc parallel loop reduction(iand:all_bits) reduction(ior:any_bits) reduction(ieor:odd_bits) &
    !$acc& reduction(*:doubled) reduction(.and.:every) reduction(.or.:some) &
    !$acc reduction(.eqv.:even) reduction(.neqv.:odd)
    do i = 1, n
      all_bits = iand(all_bits, 4096 + 2 * i); any_bits = ior(any_bits, 2 * i); odd_bits = ieor(odd_bits, i * i)
      if (modulo(i, 50) == 0) doubled = doubled * 2
      every = every .and. i /= 77; some = some .or. i == 78
      even = even .eqv. i > 3; odd = odd .neqv. i > 4
    end do
    print *, all_bits, any_bits, odd_bits, doubled, every, some, even, odd
  end subroutine

  subroutine case_complex_reduction
    complex(8) :: total
    complex :: small
    integer :: i
    total = (1, 2); small = 0
    !$acc parallel loop reduction(+:total, small)
    do i = 1, n
      total = total + cmplx(i, -2 * i, 8)
      small = small + (1, -1)
    end do
    print *, total, small
  end subroutine

  subroutine case_array_reduction
    integer :: bins(0:6), i
    bins = 1
    !$acc parallel loop reduction(+:bins)
    do i = 1, n
      bins(modulo(i * i, 7)) = bins(modulo(i * i, 7)) + 1
    end do
    print *, bins
  end subroutine

  subroutine case_row_sums
    real(8) :: a(nx, ny), sums(ny), s
    integer :: i, j
    a = grid(6)
    !$acc parallel loop gang private(s)
    do j = 1, ny
      s = 0
      !$acc loop vector reduction(+:s)
      do i = 1, nx
        s = s + a(i, j)
      end do
      sums(j) = s
    end do
    call show(sums)
  end subroutine

  subroutine case_nested_reduction
    real(8) :: a(nx, ny), s
    integer :: i, j
    a = grid(7); s = 0
    !$acc parallel reduction(+:s)
    !$acc loop gang reduction(+:s)
    do j = 1, ny
      !$acc loop vector reduction(+:s)
      do i = 1, nx
        s = s + a(i, j) * j
      end do
    end do
    !$acc end parallel
    print *, s
  end subroutine

  subroutine case_unstated_reduction
    real(8) :: x(n), s
    integer :: i
    x = numbers(n, 8); s = 0
    !$acc parallel loop
    do i = 1, n
      s = s + x(i)
    end do
    print *, s
  end subroutine

  subroutine case_present_reduction
    real(8) :: s
    integer :: i, round
    s = 0
    !$acc data copy(s)
    do round = 1, 3
      !$acc parallel loop reduction(+:s)
      do i = 1, n
        s = s + i
      end do
    end do
    !$acc end data
    print *, s
  end subroutine

  subroutine case_atomic_update
    real(8) :: bins(5), largest
    integer :: i, count
    bins = 0; count = 0; largest = 0
    !$acc parallel loop copy(count, largest)
    do i = 1, n
      !$acc atomic update
      bins(modulo(i, 5) + 1) = bins(modulo(i, 5) + 1) + i
      !$acc atomic
      count = count + 2
      !$acc end atomic
      !$acc atomic
      largest = max(largest, real(modulo(i, 400), 8))
    end do
    print *, bins, count, largest
  end subroutine

  subroutine case_atomic_capture
    integer :: i, next, own, taken(n)
    next = 0; taken = 0
    !$acc parallel loop copy(next)
    do i = 1, n
      !$acc atomic capture
      next = next + 1
      own = next
      !$acc end atomic
      taken(own) = 1
    end do
    print *, next, sum(taken)
  end subroutine

  subroutine case_atomic_read_and_write
    integer :: i, flag(1), seen(n), own
    flag = 3
    !$acc parallel loop
    do i = 1, n
      !$acc atomic write
      flag(1) = 3
      !$acc atomic read
      own = flag(1)
      seen(i) = own
    end do
    print *, flag, sum(seen)
  end subroutine

  subroutine case_value_carried_between_iterations
    integer :: i, state
    state = 1
    !$acc parallel loop copy(state)
    do i = 1, n
      state = modulo(3 * state + i, 1009)
    end do
    print *, state
  end subroutine

  subroutine case_a_constructor_from_another_module
    type(pair) :: pairs(n)
    integer :: i
    !$acc parallel loop
    do i = 1, n
      pairs(i) = pair(1d0, 2d0 * i)
    end do
    call show(pairs%first + pairs%second)
  end subroutine
end module

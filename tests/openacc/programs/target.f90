! OpenMP's `target` directives.
module target_cases
  use support
  use omp_lib
  implicit none
  real(8) :: gain = 2
  !$omp declare target(gain)
  type state
    real(8), allocatable :: values(:)
    integer :: count
  end type
  type best
    real(8) :: value = huge(1d0)
    integer :: place = 0
  end type
  !$omp declare reduction(lowest : best : keep_lower(omp_out, omp_in))
  !$omp declare reduction(farthest : integer, real(8) : omp_out = merge(omp_in, omp_out, abs(omp_in) > abs(omp_out))) &
  !$omp   initializer(omp_priv = 0)
contains
  pure subroutine keep_lower(kept, other)
    type(best), intent(inout) :: kept
    type(best), intent(in) :: other
    if (other%value < kept%value .or. (other%value == kept%value .and. other%place < kept%place)) kept = other
  end subroutine

  subroutine case_declared_reductions
    real(8) :: x(n)
    type(best) :: found
    integer :: i, far(2)
    x = numbers(n, 3); far = [3, -2000]
    !$omp target teams distribute parallel do reduction(lowest:found) reduction(farthest:far) map(to:x)
    do i = 5, n
      call keep_lower(found, best(x(i), i))
      where (abs(far) < i) far = -i
    end do
    print *, found, far
  end subroutine

  subroutine case_reduction_of_strings_in_order
    character(3) :: last
    integer :: i
    !$omp declare reduction(later : character(*) : omp_out = max(omp_out, omp_in)) initializer(omp_priv = ' ')
    last = 'a'
    !$omp target teams distribute parallel do reduction(later:last)
    do i = 1, 20
      if (achar(97 + modulo(7 * i, 23)) > last) last = achar(97 + modulo(7 * i, 23))
    end do
    print *, last
  end subroutine

  subroutine case_whole_objects_with_components
    type(state) :: given, own
    real(8) :: sums(4)
    integer :: i
    given%values = numbers(9, 1); given%count = 2
    !$omp target teams distribute parallel do private(own) map(to:given) map(from:sums)
    do i = 1, 4
      own = given
      own%values(i) = 100
      sums(i) = sum(own%values) * own%count + given%values(i)
    end do
    call show(sums)
  end subroutine

  subroutine fails_to_free_what_is_mapped ! "target.f90:71 frees or reallocates memory that the host"
    type(state) :: all(2)
    integer :: i
    all(1)%values = numbers(9, 1); all(2)%values = numbers(9, 2)
    !$omp target map(all)
    do i = 1, 2
      deallocate (all(i)%values)
    end do
    !$omp end target
  end subroutine

  subroutine case_combined
    real(8) :: x(n), y(n), a
    integer :: i
    x = numbers(n, 1); y = numbers(n, 2); a = 3
    !$omp target teams distribute parallel do simd map(to: x) map(tofrom: y)
    do i = 1, n
      y(i) = a * x(i) + y(i)
    end do
    !$omp end target teams distribute parallel do simd
    call show(y)
  end subroutine

  subroutine case_separate_directives
    real(8) :: a(nx, ny)
    integer :: i, j
    !$omp target map(from: a)
    !$omp teams
    !$omp distribute
    do j = 1, ny
      !$omp parallel do
      do i = 1, nx
        a(i, j) = i - 2 * j
      end do
      !$omp end parallel do
    end do
    !$omp end distribute
    !$omp end teams
    !$omp end target
    call show([a])
  end subroutine

  subroutine case_loop_construct
    real(8) :: a(nx, ny)
    integer :: i, j
    !$omp target teams loop collapse(2)
    do j = 1, ny
      do i = 1, nx
        a(i, j) = i * j
      end do
    end do
    call show([a])
  end subroutine

  subroutine case_parallel_do
    real(8) :: x(n)
    integer :: i
    !$omp target parallel do schedule(static, 4) num_threads(8)
    do i = 1, n
      x(i) = i
    end do
    call show(x)
  end subroutine

  subroutine case_limits
    real(8) :: x(n)
    integer :: i
    !$omp target teams distribute parallel do num_teams(3) thread_limit(16)
    do i = 1, n
      x(i) = -i
    end do
    call show(x)
  end subroutine

  subroutine case_plain_target
    real(8) :: x(n), total
    integer :: i
    x = numbers(n, 3)
    !$omp target map(from: total)
    total = 0
    do i = 1, n
      total = 0.5d0 * total + x(i)
    end do
    !$omp end target
    print *, total
  end subroutine

  subroutine case_reductions
    real(8) :: x(n), total, largest
    integer :: i
    x = numbers(n, 4); total = 1; largest = -50
    !$omp target teams distribute parallel do reduction(+:total) reduction(max:largest)
    do i = 1, n
      total = total + x(i); largest = max(largest, x(i))
    end do
    print *, total, largest
  end subroutine

  subroutine case_row_sums
    real(8) :: a(nx, ny), sums(ny), s
    integer :: i, j
    a = grid(5)
    !$omp target teams distribute private(s)
    do j = 1, ny
      s = 0
      !$omp parallel do reduction(+:s)
      do i = 1, nx
        s = s + a(i, j)
      end do
      sums(j) = s
    end do
    call show(sums)
  end subroutine

  subroutine case_lastprivate
    real(8) :: x(n), t
    integer :: i
    x = numbers(n, 6)
    !$omp target teams distribute parallel do lastprivate(t)
    do i = 1, n
      t = x(i) + i
    end do
    print *, t
  end subroutine

  subroutine case_defaultmap
    integer :: s
    s = 1
    !$omp target defaultmap(tofrom: scalar)
    s = s + 1
    !$omp end target
    print *, s
  end subroutine

  subroutine case_atomics
    integer :: bins(4), i, next, own, taken(n)
    bins = 0; next = 0; taken = 0
    !$omp target teams distribute parallel do map(next) private(own)
    do i = 1, n
      !$omp atomic
      bins(modulo(i, 4) + 1) = bins(modulo(i, 4) + 1) + i
      !$omp atomic capture
      own = next
      next = next + 1
      !$omp end atomic
      taken(own + 1) = 1
    end do
    print *, bins, next, sum(taken)
  end subroutine

  subroutine case_critical
    integer :: i, total(1)
    total = 0
    !$omp target parallel do
    do i = 1, n
      !$omp critical
      total(1) = total(1) + i
      !$omp end critical
    end do
    print *, total
  end subroutine

  subroutine case_two_loops_in_parallel
    real(8) :: x(n), y(n)
    integer :: i
    !$omp target
    !$omp parallel
    !$omp do
    do i = 1, n
      x(i) = i
    end do
    !$omp single
    x(1) = 50
    !$omp end single
    !$omp do
    do i = 1, n
      y(i) = x(n + 1 - i)
    end do
    !$omp end parallel
    !$omp end target
    call show(y)
  end subroutine

  subroutine case_workshare
    real(8) :: x(n)
    x = numbers(n, 7)
    !$omp target
    !$omp parallel workshare
    x = 3 * x
    !$omp end parallel workshare
    !$omp end target
    call show(x)
  end subroutine

  subroutine add(x)
    real(8), intent(inout) :: x(:)
    integer :: i
    !$omp target teams distribute parallel do
    do i = 1, size(x)
      x(i) = x(i) + amplified(i)
    end do
  end subroutine

  real(8) function amplified(i)
    !$omp declare target
    integer, intent(in) :: i
    amplified = gain * i
  end function

  subroutine case_data_and_update
    real(8) :: x(n)
    x = 0
    !$omp target data map(tofrom: x)
    call add(x)
    !$omp target update from(x(1:5))
    x(1:5) = 2 * x(1:5); gain = 5
    !$omp target update to(x(1:5), gain)
    call add(x)
    !$omp end target data
    call show(x)
  end subroutine

  subroutine case_enter_and_exit
    real(8), allocatable :: x(:)
    x = numbers(n, 8)
    !$omp target enter data map(to: x)
    call add(x)
    !$omp target exit data map(from: x)
    call show(x)
  end subroutine

  subroutine case_allocatable_components
    type(state) :: states(2)
    integer :: i
    states = [state(numbers(n, 1), n), state(numbers(9, 2), 9)]
    !$omp target teams distribute map(tofrom: states)
    do i = 1, 2
      states(i)%values(states(i)%count) = 77
    end do
    call show([states(1)%values, states(2)%values])
  end subroutine

  subroutine case_nowait_and_depend
    real(8) :: x(n)
    integer :: i
    !$omp target teams distribute parallel do nowait depend(out: x)
    do i = 1, n
      x(i) = i
    end do
    !$omp target teams distribute parallel do nowait depend(inout: x)
    do i = 1, n
      x(i) = 2 * x(i)
    end do
    !$omp taskwait
    call show(x)
  end subroutine

  subroutine case_host_threads
    real(8) :: a(nx, ny), total
    integer :: j
    a = grid(9); total = 0
    !$omp parallel do num_threads(3) reduction(+:total)
    do j = 1, ny
      call add(a(:, j))
      total = total + sum(a(:, j))
    end do
    call show([a, total])
  end subroutine

  subroutine case_region_in_host_loop
    real(8) :: a(nx, ny)
    integer :: i, j
    !$omp parallel do num_threads(2)
    do j = 1, ny
      !$omp target teams distribute parallel do map(from: a(:, j))
      do i = 1, nx
        a(i, j) = i + j
      end do
    end do
    call show([a])
  end subroutine

  subroutine case_with_openacc
    real(8) :: x(n)
    x = 1
    !$acc data copy(x)
    call add(x)
    !$acc kernels present(x)
    x = -x
    !$acc end kernels
    !$acc end data
    call show(x)
  end subroutine

  subroutine device_queries
    logical :: on_host
    integer :: teams(4)
    call expect(omp_get_num_devices() >= 1 .and. omp_is_initial_device())
    !$omp target map(from: on_host)
    on_host = omp_is_initial_device()
    !$omp end target
    call expect(.not. on_host)
    !$omp target map(from: on_host) if(.false.)
    on_host = omp_is_initial_device()
    !$omp end target
    call expect(on_host)
    teams = 0
    !$omp target teams num_teams(4)
    teams(omp_get_team_num() + 1) = omp_get_num_teams()
    !$omp end target teams
    call expect(all(teams == 4))
  end subroutine

  subroutine device_threads
    integer :: seen(0:7), count
    seen = 0
    !$omp target parallel num_threads(8) map(from: count)
    seen(omp_get_thread_num()) = 1
    if (omp_get_thread_num() == 0) count = omp_get_num_threads()
    !$omp end target parallel
    call expect(sum(seen) == count)
  end subroutine

  subroutine device_always
    real(8) :: x(1), seen
    x = 1
    !$omp target data map(to: x)
    x = 2
    !$omp target map(from: seen)
    seen = x(1)
    !$omp end target
    call expect(seen == 1)
    !$omp target map(always, to: x) map(from: seen)
    seen = x(1)
    !$omp end target
    call expect(seen == 2)
    !$omp end target data
  end subroutine

  subroutine case_mapped_counter
    real(8) :: error
    integer :: round
    error = 1
    !$omp target map(tofrom: round, error)
    do round = 1, 100
      error = error / 2
      if (error < 1d-3) exit
    end do
    !$omp end target
    print *, round, error
  end subroutine

  subroutine case_partial_results_of_threads
    integer :: i, own, last, total, final
    total = 0; final = 0
    !$omp target parallel private(own, last) map(total, final) num_threads(1)
    own = 0; last = 1
    !$omp do
    do i = 1, n
      own = own + i
    end do
    !$omp do
    do i = 1, n
      last = modulo(3 * last + i, 1009)
    end do
    !$omp atomic
    total = total + own
    final = last
    !$omp end target parallel
    print *, total, final
  end subroutine

  subroutine case_private_allocatable
    real(8), allocatable :: work(:)
    real(8) :: x(20)
    integer :: i
    !$omp target teams distribute parallel do private(work)
    do i = 1, 20
      if (.not. allocated(work)) allocate (work(i))
      work = 1
      x(i) = sum(work)
      deallocate (work)
    end do
    call show(x)
  end subroutine

  subroutine case_private_allocatables
    type(state) :: own
    real(8), allocatable :: part(:), column(:)
    real(8) :: x(n), sums(n)
    integer :: i
    x = numbers(n, 1)
    allocate (own%values(3), column(4))
    !$omp target teams distribute parallel do private(own, part, column)
    do i = 1, n
      part = x(:modulo(i, 7))
      column = numbers(4, i)
      own%values(:) = i
      sums(i) = sum(part) + sum(own%values) + sum(column)
    end do
    call show(sums)
  end subroutine

  integer function second_of(k)
    integer, intent(in) :: k
    type(state) :: several(3), copies(3)
    several(k)%values = [5, k]
    copies = several
    several(k)%values(2) = 0
    second_of = int(copies(k)%values(2))
  end function

  subroutine case_objects_assigned_in_place
    type(state) :: old(4), new(4)
    integer :: i
    do i = 1, 4
      old(i) = state(numbers(i, 1), 0); new(i) = state(numbers(i, 2), i)
    end do
    !$omp target teams distribute parallel do map(old, new)
    do i = 1, 4
      old(i) = new(i)
      old(i)%count = old(i)%count + second_of(2)
    end do
    call show([(old(i)%values, dble(old(i)%count), i = 1, 4)])
  end subroutine

  subroutine take_least(kept, other)
    integer :: kept, other
    kept = min(kept, other)
  end subroutine

  subroutine case_names_in_a_declared_reduction
    integer, parameter :: large = 1000000
    integer :: i, least
    !$omp declare reduction(smaller : integer : take_least(omp_out, omp_in)) initializer(omp_priv = large)
    least = 500
    !$omp target teams distribute parallel do reduction(smaller:least)
    do i = 1, n
      least = min(least, i + 5)
    end do
    print *, least
  end subroutine
end module

/* Teams whose code counts on the number of threads that it has asked for. */
#include "cases.h"

CASE(each_thread_runs) {
  int seen[8] = {0}, count = 0;
#pragma omp target parallel num_threads(8) map(seen, count)
  {
    seen[omp_get_thread_num()] = 1 + omp_get_thread_num();
    if (omp_get_thread_num() == 7) count = omp_get_num_threads();
  }
  show(seen, 8), show(&count, 1);
}

CASE(a_queue_of_work_with_an_array_of_variable_length) {
  int next = 0, length = counting(9)[3] % 5 + 9, out[100];
#pragma omp target parallel num_threads(4) map(next) map(from : out)
  for (int own[length], k;;) {
#pragma omp atomic capture
    k = next++;
    if (k >= 100) break;
    for (int j = 0; j < length; j++) own[j] = k + j + 0 * omp_get_thread_num();
    out[k] = own[k % length];
  }
  show(out, 100);
}

DEVICE_CASE(a_grid_as_in_cuda) {
  int *x = counting(N), *y = counting(N), right = 1;
#pragma omp target teams num_teams((N + 63) / 64) thread_limit(64) map(x[ : N])
#pragma omp parallel
  {
    const int i = omp_get_team_num() * 64 + omp_get_thread_num();
    if (i < N) x[i] += i;
  }
  for (int i = 0; i < N; i++) right &= x[i] == y[i] + i;
  EXPECT(right);
}

DEVICE_CASE(a_tree_of_sums_in_team_memory) {
  int *x = counting(1024), sums[8], expected[8] = {0};
#pragma omp target teams num_teams(8) thread_limit(128) map(to : x[ : 1024]) map(from : sums)
  {
    int part[128];
#pragma omp parallel
    {
      const int me = omp_get_thread_num();
      part[me] = x[omp_get_team_num() * 128 + me];
      for (int half = 64; half > 0; half /= 2) {
#pragma omp barrier
        if (me < half) part[me] += part[me + half];
      }
      if (me == 0) sums[omp_get_team_num()] = part[0];
    }
  }
  for (int i = 0; i < 1024; i++) expected[i / 128] += x[i];
  EXPECT(memcmp(sums, expected, sizeof sums) == 0);
}

static void rotate(int *ring, int size) {
  const int next = ring[(omp_get_thread_num() + 1) % size];
#pragma omp barrier
  ring[omp_get_thread_num()] = next;
#pragma omp barrier
}

CASE(barriers_in_a_called_function) {
  int *ring = counting(6), threads = 6;
#pragma omp target map(ring[ : 6])
#pragma omp parallel num_threads(threads)
  for (int turn = 0; turn < 4; turn++) rotate(ring, threads);
  show(ring, 6);
}

CASE(private_arrays_last_across_barriers) {
  int out[4];
#pragma omp target parallel num_threads(4) map(from : out)
  {
    int own[5];
    for (int k = 0; k < 5; k++) own[k] = omp_get_thread_num() * 10 + k;
    out[omp_get_thread_num()] = 3 - omp_get_thread_num();
#pragma omp barrier
    const int pick = out[3 - omp_get_thread_num()];
#pragma omp barrier
    out[omp_get_thread_num()] = own[pick];
  }
  show(out, 4);
}

CASE(static_schedules) {
  int blocks[30], chunks[30], ones[30];
#pragma omp target parallel num_threads(4) map(from : blocks, chunks, ones)
  {
#pragma omp for schedule(static)
    for (int i = 0; i < 30; i++) blocks[i] = omp_get_thread_num();
#pragma omp for schedule(static, 4) nowait
    for (int i = 0; i < 30; i++) chunks[i] = omp_get_thread_num();
#pragma omp for schedule(static, 1)
    for (int i = 0; i < 30; i++) ones[i] = omp_get_thread_num();
  }
  show(blocks, 30), show(chunks, 30), show(ones, 30);
}

CASE(a_sum_for_each_thread) {
  int *x = counting(N), sums[5] = {0}, last = 0;
#pragma omp target parallel for num_threads(5) schedule(dynamic, 7) lastprivate(last) map(x[ : N], sums, last)
  for (int i = 0; i < N; i++) sums[omp_get_thread_num()] += last = x[i];
  printf("%d %d\n", sums[0] + sums[1] + sums[2] + sums[3] + sums[4], last);
}

CASE(single_master_and_copyprivate) {
  int out[4], once = 0, first = -1;
#pragma omp target parallel num_threads(4) map(out, once, first)
  {
    int value = omp_get_thread_num();
#pragma omp single copyprivate(value)
    value = 40 + ++once;
#pragma omp master
    first = omp_get_thread_num();
    value += omp_get_thread_num();
    out[omp_get_thread_num()] = value;
  }
  show(out, 4), printf("%d %d\n", once, first);
}

CASE(a_reduction_over_threads) {
  int sum = 100, inside = 0;
#pragma omp target map(sum, inside)
#pragma omp parallel num_threads(7) reduction(+ : sum) reduction(max : inside)
  sum += omp_get_thread_num(), inside = omp_in_parallel();
  printf("%d %d\n", sum, inside);
}

CASE(sections_and_ordered) {
  int order[12], next = 0, parts[3] = {0};
#pragma omp target parallel num_threads(3) map(order, next, parts)
  {
#pragma omp for ordered schedule(static, 1)
    for (int i = 0; i < 12; i++) {
#pragma omp ordered
      order[next++] = i + (omp_get_thread_num() > 2);
    }
#pragma omp sections
    {
#pragma omp section
      parts[0]++;
#pragma omp section
      parts[1] += 2;
    }
  }
  show(order, 12), show(parts, 3);
}

CASE(a_false_if_clause_leaves_one_thread) {
  int counts[3];
  for (int wanted = 0; wanted < 2; wanted++) {
#pragma omp target map(counts)
    {
#pragma omp parallel num_threads(3) if (wanted)
      if (omp_get_thread_num() == 0) counts[wanted] = omp_get_num_threads();
      counts[2] = omp_get_num_threads();
    }
  }
  show(counts, 3);
}

DEVICE_CASE(the_limit_bounds_the_request) {
  int threads = 0, limit = 0, most = 0, inner = 0;
#pragma omp target teams num_teams(1) thread_limit(5) map(threads, limit, most, inner)
#pragma omp parallel num_threads(9)
  if (omp_get_thread_num() == 0) {
    threads = omp_get_num_threads(), limit = omp_get_thread_limit(), most = omp_get_max_threads();
#pragma omp parallel num_threads(2)
    inner = omp_get_num_threads();
  }
  EXPECT(threads == 5 && limit == 5 && most == 5 && inner == 1);
}

CASE(scratch_for_each_thread_of_a_combined_loop) {
  int *x = counting(N), scratch[4][8] = {{0}}, sum = 0;
#pragma omp target teams distribute parallel for num_teams(4) thread_limit(8) map(x[ : N], scratch)
  for (int i = 0; i < N; i++) scratch[omp_get_team_num()][omp_get_thread_num()] += x[i];
  for (int i = 0; i < 32; i++) sum += scratch[i / 8][i % 8];
  show(&sum, 1);
}

CASE(chunks_of_one_in_teams_that_can_be_told_apart) {
  int *x = counting(N);
#pragma omp target teams distribute parallel for num_teams(3) schedule(static, 1) map(x[ : N])
  for (int i = 0; i < N; i++) x[i] += omp_get_team_num() < 3;
#pragma omp target teams distribute parallel for num_teams(3) thread_limit(4) schedule(static, 1) map(x[ : N])
  for (int i = 0; i < N; i++) x[i] += omp_get_thread_num() < 4;
#pragma omp target teams distribute parallel for dist_schedule(static, 50) schedule(static, 1) map(x[ : N])
  for (int i = 0; i < N; i++) x[i] *= 3;
  show(x, N);
}

CASE(tasks) {
  int a = 1, b = 0, *x = counting(N);
#pragma omp target map(a, b, x[ : N])
#pragma omp parallel
#pragma omp single
  {
    for (int i = 0; i < N; i += 100) {
#pragma omp task firstprivate(i) untied
      x[i] = i;
    }
#pragma omp task depend(out : a) shared(a)
    a += 5;
#pragma omp task depend(in : a) shared(a, b) if (0)
    b = 2 * a;
#pragma omp taskwait
  }
  show(x, N), printf("%d %d\n", a, b);
}

CASE(a_taskloop) {
  int *x = counting(N), last = 0, sum = 3;
#pragma omp target map(x[ : N], last, sum)
#pragma omp taskloop lastprivate(last) reduction(+ : sum) grainsize(10)
  for (int i = 5; i < N; i += 3) last = x[i] *= 2, sum += i;
  show(x, N), printf("%d %d\n", last, sum);
}

CASE(a_barrier_with_nothing_to_keep) {
  int a[4], b[4] = {0};
#pragma omp target parallel num_threads(4) map(a, b)
  {
    a[omp_get_thread_num()] = 1 + omp_get_thread_num();
#pragma omp barrier
    b[omp_get_thread_num()] = a[3 - omp_get_thread_num()];
  }
  show(b, 4);
}

CASE(threads_that_count_themselves) {
  int count = 0, picked = 0;
#pragma omp target parallel num_threads(4) reduction(+ : count) map(picked)
  {
    count++;
#pragma omp masked filter(2)
    picked = 9;
#pragma omp task
    {
    }
#pragma omp barrier
  }
  printf("%d %d\n", count, picked);
}

DEVICE_CASE(teams_that_run_in_order_are_all_there) {
  int counts[3] = {0};
#pragma omp target teams num_teams(3) map(counts)
#pragma omp parallel
#pragma omp critical
  counts[omp_get_team_num()] += omp_get_num_teams();
  EXPECT(counts[0] == 3 && counts[2] == 3);
}

static void wait_until(const int *turn, int own) {
  for (int now = -1; now != own;) {
#pragma omp atomic read acquire
    now = *turn;
  }
}

CASE(threads_that_spin_until_their_turn) {
  int turn = 3, order[4], seen[4];
#pragma omp target parallel num_threads(4) map(turn, order, seen)
  {
    const int own = omp_get_thread_num();
    wait_until(&turn, own);
    order[own] = own == 3 ? 5 : order[own + 1] * 3;
#pragma omp atomic write release
    turn = own - 1;
#pragma omp barrier
    seen[own] = order[0] + own;
  }
  show(seen, 4);
}

CASE(threads_that_spin_with_a_flush_or_on_a_volatile) {
  int flag = 0, data = 0, got = 0;
#pragma omp target teams num_teams(1) thread_limit(2) map(flag, data, got)
#pragma omp parallel num_threads(2)
  {
    volatile int *const answer = &got;
    if (omp_get_thread_num() == 0) {
      while (!flag) {
#pragma omp flush
      }
      *answer = data + 1;
    } else {
      data = 41;
#pragma omp flush
      flag = 1;
      while (!*answer) continue;
      data = *answer * 2;
    }
  }
  printf("%d %d\n", got, data);
}

CASE(threads_that_poll_in_a_critical_section) {
  int ready = 0, inside = 0, clashes = 0;
#pragma omp target parallel num_threads(3) map(ready, inside, clashes)
  for (int is_done = 0; !is_done;) {
#pragma omp critical
    {
      clashes += inside++;
      for (volatile int rounds = 2; rounds; rounds--) continue;
      ready |= 1 << omp_get_thread_num();
      is_done = ready == 7;
      inside--;
    }
  }
  printf("%d %d\n", ready, clashes);
}

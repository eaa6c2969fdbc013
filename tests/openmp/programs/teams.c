#include "cases.h"

CASE(rows) {
  int w = 40, h = 25, *x = counting(N), y[25];
#pragma omp target teams distribute map(to : x[ : N])
  for (int j = 0; j < h; j++) {
    int sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < w; i++) sum += x[j * w + i];
    y[j] = sum;
  }
  show(y, h);
}

CASE(an_array_that_a_team_shares) {
  int *x = counting(N);
#pragma omp target teams distribute map(x[ : N])
  for (int j = 0; j < 25; j++) {
    int row[40];
#pragma omp parallel
    {
#pragma omp for nowait
      for (int i = 0; i < 40; i++) row[i] = x[j * 40 + i];
#pragma omp barrier
#pragma omp single
      row[0] += j;
#pragma omp master
      row[1] -= j;
#pragma omp barrier
#pragma omp for schedule(dynamic)
      for (int i = 0; i < 40; i++) x[j * 40 + i] = row[39 - i];
    }
  }
  show(x, N);
}

CASE(two_loops_in_teams) {
  int *x = counting(N), *y = counting(N);
#pragma omp target teams map(x[ : N], y[ : N])
  {
    const int twice = 2 * N;
#pragma omp distribute parallel for
    for (int i = 0; i < N; i++) x[i] += twice;
#pragma omp distribute dist_schedule(static, 9)
    for (int i = 0; i < N; i++) y[i] -= i;
  }
  show(x, N), show(y, N);
}

static void scale_row(int *row, int n, int factor) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) row[i] *= factor;
}

static void scale_rows(int *x) {
#pragma omp distribute
  for (int j = 0; j < 25; j++) scale_row(x + 40 * j, 40, j);
}

CASE(across_calls) {
  int *x = counting(N);
#pragma omp target teams map(x[ : N])
  scale_rows(x);
  show(x, N);
}

CASE(sections) {
  int a = 0, b = 0;
#pragma omp target parallel map(a, b)
#pragma omp sections
  {
#pragma omp section
    a += 1;
#pragma omp section
    b += 2;
  }
  printf("%d %d\n", a, b);
}

CASE(copyprivate) {
  int result = 0;
#pragma omp target parallel map(result)
  {
    int value;
#pragma omp single copyprivate(value)
    value = 17;
#pragma omp atomic write
    result = value;
  }
  printf("%d\n", result);
}

CASE(critical) {
  int *x = counting(N), best = -100, total = 0;
#pragma omp target teams distribute parallel for map(best, total) map(to : x[ : N])
  for (int i = 0; i < N; i++) {
#pragma omp critical
    {
      if (x[i] > best) best = x[i];
      total += x[i];
    }
  }
  printf("%d %d\n", best, total);
}

DEVICE_CASE(numbers_of_teams) {
  int seen[8] = {0}, count = 0;
#pragma omp target teams num_teams(8) map(count)
  {
    seen[omp_get_team_num()]++;
    if (omp_get_team_num() == 0) count = omp_get_num_teams();
  }
  EXPECT(count == 8);
  for (int i = 0; i < 8; i++) EXPECT(seen[i] == 1);
}

DEVICE_CASE(chunks_go_round_the_teams) {
  int owner[N], wrong = 0;
#pragma omp target teams distribute num_teams(3) dist_schedule(static, 16)
  for (int i = 0; i < N; i++) owner[i] = omp_get_team_num();
  for (int i = 0; i < N; i++) wrong += owner[i] != i / 16 % 3;
  EXPECT(wrong == 0);
}

DEVICE_CASE(numbers_stay_below_the_counts) {
  int wrong = 0;
#pragma omp target teams distribute parallel for thread_limit(4) reduction(+ : wrong)
  for (int i = 0; i < N; i++)
    wrong += omp_get_team_num() >= omp_get_num_teams() || omp_get_thread_num() >= omp_get_num_threads() ||
             omp_get_num_threads() > 4 || omp_is_initial_device();
  EXPECT(wrong == 0);
}

CASE(scratch_for_each_thread) {
  int scratch[4] = {0}, total = 0;
#pragma omp target parallel for num_threads(4)
  for (int i = 0; i < N; i++) scratch[omp_get_thread_num()] += i;
#pragma omp target teams distribute parallel for num_teams(1) thread_limit(4)
  for (int i = 0; i < N; i++) scratch[omp_get_thread_num()] += i;
  for (int i = 0; i < 4; i++) total += scratch[i];
  printf("%d\n", total);
}

CASE(scratch_for_each_team) {
  int scratch[5] = {0}, total = 0;
#pragma omp target teams distribute num_teams(5)
  for (int i = 0; i < N; i++) scratch[omp_get_team_num()] += i;
  for (int i = 0; i < 5; i++) total += scratch[i];
  printf("%d\n", total);
}

CASE(atomic_updates) {
  int *x = counting(N), bins[8] = {0}, bits = 0;
  double sum = 0;
  float halves = 0;
#pragma omp target teams distribute parallel for map(to : x[ : N]) map(bits, sum, halves)
  for (int i = 0; i < N; i++) {
#pragma omp atomic
    bins[x[i] & 7]++;
#pragma omp atomic update
    bits ^= x[i] << i % 9;
#pragma omp atomic
    sum += x[i];
#pragma omp atomic seq_cst
    halves = halves - 0.5f;
  }
  show(bins, 8);
  printf("%d %g %g\n", bits, sum, halves);
}

CASE(atomic_capture) {
  int next = 0, taken[N] = {0}, seen = 0;
#pragma omp target teams distribute parallel for map(next, seen)
  for (int i = 0; i < N; i++) {
    int own, read;
#pragma omp atomic capture
    own = next++;
#pragma omp atomic read
    read = next;
    taken[own] = own + (read <= own);
#pragma omp atomic write
    seen = 1;
  }
  show(taken, N);
  printf("%d %d\n", next, seen);
}

CASE(atomic_compare) {
  int *x = counting(N), most = -100;
#pragma omp target teams distribute parallel for map(most) map(to : x[ : N])
  for (int i = 0; i < N; i++) {
#pragma omp atomic compare
    most = most < x[i] ? x[i] : most;
  }
  printf("%d\n", most);
}

CASE(a_counter_that_is_not_mapped) {
  int next = 0, taken[N] = {0};
#pragma omp target
#pragma omp parallel for
  for (int i = 0; i < N; i++) {
    int own;
#pragma omp atomic capture
    own = next++;
    taken[own] = 1;
  }
  show(taken, N);
}

CASE(a_counter_of_a_combined_construct) {
  int next = 0, taken[N] = {0};
#pragma omp target teams distribute parallel for shared(next)
  for (int i = 0; i < N; i++) {
    int own;
#pragma omp atomic capture
    own = next++;
    taken[own] = 1;
  }
  show(taken, N);
}

CASE(a_counter_for_each_row) {
  int *x = counting(N), y[25];
#pragma omp target teams distribute map(to : x[ : N])
  for (int j = 0; j < 25; j++) {
    int positive = 0;
#pragma omp parallel for
    for (int i = 0; i < 40; i++) {
#pragma omp atomic
      positive += x[j * 40 + i] > 0;
    }
    y[j] = positive;
  }
  show(y, 25);
}

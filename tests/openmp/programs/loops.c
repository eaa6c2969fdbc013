#include "cases.h"

#include <math.h>

#define PRAGMA(text) _Pragma(#text)
#define LOOP(title, directive)                                                                                         \
  CASE(title) {                                                                                                        \
    int n = N + 3, *x = counting(n), *y = counting(n);                                                                 \
    PRAGMA(omp directive map(to : x[:n]) map(y[:n]))                                                                   \
    for (int i = 0; i < n; i++) y[i] += 3 * x[i] + i;                                                                  \
    show(y, n);                                                                                                        \
  }

LOOP(serial, target)
LOOP(simd, target simd)
LOOP(parallel_for, target parallel for)
LOOP(parallel_for_simd, target parallel for simd)
LOOP(parallel_loop, target parallel loop)
LOOP(distribute, target teams distribute)
LOOP(distribute_simd, target teams distribute simd)
LOOP(combined, target teams distribute parallel for)
LOOP(combined_simd, target teams distribute parallel for simd)
LOOP(teams_loop, target teams loop)
LOOP(static_chunks, target teams distribute parallel for schedule(static, 3))
LOOP(dynamic, target teams distribute parallel for schedule(dynamic, 5))
LOOP(guided_without_teams, target parallel for schedule(guided))
LOOP(runtime_without_teams, target parallel for schedule(runtime))
LOOP(chunks_without_teams, target parallel for schedule(static, 7))
LOOP(distributed_chunks, target teams distribute parallel for dist_schedule(static, 64))
LOOP(limits, target teams distribute parallel for num_teams(7) thread_limit(32))
LOOP(false_parallel, target parallel for if (parallel : n < 0))

CASE(nested_directives) {
  int *y = counting(N);
#pragma omp target map(y[ : N])
  {
#pragma omp teams
    {
#pragma omp distribute parallel for
      for (int i = 0; i < N; i++) y[i] += i;
    }
  }
  show(y, N);
}

CASE(loop_in_teams) {
  int *y = counting(N);
#pragma omp target teams map(y[ : N])
#pragma omp loop
  for (int i = 0; i < N; i++) y[i] += i;
  show(y, N);
}

CASE(for_in_parallel) {
  int *y = counting(N), t;
#pragma omp target map(y[ : N])
#pragma omp parallel private(t)
#pragma omp for
  for (int i = 0; i < N; i++) t = y[i], y[i] = t * t;
  show(y, N);
}

CASE(code_around_a_loop) {
  int *y = counting(N), total = 0;
#pragma omp target map(y[ : N], total)
  {
    int sum = 0;
    y[0] += 5;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < N; i++) sum += y[i];
    if (sum > 0) total = sum;
  }
  printf("%d %d\n", total, y[0]);
}

CASE(no_iterations) {
  int *y = counting(4);
  for (int n = -1; n <= 1; n++) {
#pragma omp target teams distribute parallel for map(y[ : 4])
    for (int i = 0; i < n; i++) y[i]++;
  }
  show(y, 4);
}

CASE(steps_and_directions) {
  int *y = counting(N), step = 7;
#pragma omp target teams distribute parallel for map(y[ : N])
  for (int i = N - 2; i >= 3; i -= step) y[i] = i;
#pragma omp target teams distribute parallel for map(y[ : N])
  for (unsigned i = 5; i <= N - 1; i += 3) y[i] *= 2;
#pragma omp target teams distribute parallel for map(y[ : N])
  for (size_t i = 1; i < (size_t)step * 100; i++) y[i] -= 9;
#pragma omp target parallel for map(y[ : N])
  for (signed char i = -100; i < step; i++) y[i + 100] ^= i;
  show(y, N);
}

CASE(over_a_pointer) {
  int *y = counting(N), n = N;
#pragma omp target teams distribute parallel for map(y[ : N])
  for (int *p = y + 1; p < y + n; p += 2) *p *= 5;
  show(y, N);
}

CASE(collapse_two) {
  int w = 37, h = 27, *y = counting(N);
#pragma omp target teams distribute parallel for collapse(2) map(y[ : N])
  for (int j = 1; j < h - 1; j++)
    for (int i = 2; i < w; i += 2) y[j * w + i] += 100 * j + i;
  show(y, N);
}

CASE(collapse_three_and_four) {
  int *y = counting(N);
  for (long n = 0; n <= 5; n++) {
#pragma omp target teams distribute parallel for collapse(3) map(y[ : N])
    for (long k = n; k > 0; k--)
      for (unsigned j = 0; j < 7; j++)
        for (int i = 1; i < n; i++) y[(k * 7 + j) * 5 + i] += k - 3 * j + 11 * i;
#pragma omp target parallel for collapse(4) map(y[ : N])
    for (int l = 0; l < 3; l++)
      for (int k = 0; k < n; k++)
        for (int j = 0; j < 4; j++)
          for (int i = 0; i < n; i++) y[((l * 5 + k) * 4 + j) * 5 + i] += l - k * j + i;
  }
  show(y, N);
}

CASE(collapse_of_constants) {
  int y[10][100] = {{0}};
#pragma omp target teams distribute collapse(2)
  for (int j = 0; j < 10; j++)
    for (int i = 0; i < 100; i++) y[j][i] = j - i;
  show(y[0], N);
}

CASE(collapse_of_a_triangle) {
  int n = 31, *y = counting(N);
#pragma omp target teams distribute parallel for collapse(2) map(y[ : N])
  for (int j = 0; j < n; j++)
    for (int i = j; i < n; i++) y[j * n + i] += i * j;
  show(y, N);
}

CASE(a_division_of_the_users) {
  int w = 37, *y = counting(N);
#pragma omp target teams distribute parallel for map(y[ : N])
  for (int i = 0; i < N; i++) y[i] = i / w * 100 + i % w;
  show(y, N);
}

CASE(bounds_in_mapped_memory) {
  struct {
    int w, h;
  } size = {30, 20};
  int *y = counting(N), ends[] = {3, 900};
#pragma omp target teams distribute parallel for collapse(2) map(y[ : N])
  for (int j = 0; j < size.h; j++)
    for (int i = 0; i < size.w; i++) y[j * size.w + i] += i;
#pragma omp target teams distribute parallel for map(y[ : N])
  for (int i = ends[0]; i < ends[1]; i++) y[i] *= 3;
  show(y, N);
}

DEVICE_CASE(bounds_are_the_devices) {
  int n[1] = {10}, count = 0;
#pragma omp target data map(to : n)
  {
#pragma omp target
    n[0] = 25;
#pragma omp target teams distribute parallel for reduction(+ : count)
    for (int i = 0; i < n[0]; i++) count++;
  }
  EXPECT(count == 25 && n[0] == 10);
}

static int at_least(int n, int least) { return n < least ? least : n; }

CASE(bounds_from_a_call) {
  int n = 600, *y = counting(N);
#pragma omp target teams distribute parallel for map(y[ : N])
  for (int i = 0; i < at_least(n, 700); i++) y[i] = -i;
  show(y, N);
}

CASE(variable_length_arrays) {
  int n = 20, m = 50, y[n][m];
#pragma omp target teams distribute parallel for collapse(2) map(from : y)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < m; i++) y[j][i] = j * i;
  show(y[0], N);
}

CASE(numbers_of_each_size) {
  signed char c = -3;
  unsigned short s = 60000;
  _Bool b = 1;
  float f = -1.5f;
  double d = 1e10;
  long l = -5000000000, y[6];
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 6; i++) y[i] = i == 0 ? c : i == 1 ? s : i == 2 ? b : i == 3 ? f * 2 : i == 4 ? (long)d : l;
  for (int i = 0; i < 6; i++) printf("%ld\n", y[i]);
}

CASE(private_copies) {
  int *y = counting(N), scratch[4], table[3] = {5, 6, 7}, t = 1;
#pragma omp target teams distribute parallel for private(scratch, t) firstprivate(table) map(y[ : N])
  for (int i = 0; i < N; i++) {
    for (t = 0; t < 4; t++) scratch[t] = i * t;
    y[i] = scratch[i % 4] + table[i % 3];
  }
  show(y, N);
  printf("%d\n", t);
}

CASE(last_values) {
  int last = -1, other = -1, i = -1, *x = counting(N);
#pragma omp target teams distribute parallel for lastprivate(last) map(last) map(to : x[ : N])
  for (int k = 0; k < N; k++) last = x[k] + k;
#pragma omp target teams distribute parallel for collapse(2) lastprivate(other, i) map(other, i)
  for (int j = 0; j < 9; j++)
    for (i = 0; i < 5; i++) other = 10 * j + i;
  printf("%d %d %d\n", last, other, i);
}

CASE(first_and_last) {
  int value = 5, y[N];
#pragma omp target parallel for firstprivate(y) lastprivate(value) map(value)
  for (int i = 0; i < N; i++) value = y[i] = i;
  printf("%d\n", value);
}

CASE(one_thread_keeps_the_order) {
  int *y = counting(N), one = 1;
#pragma omp target teams distribute num_teams(one) map(y[ : N])
  for (int i = 1; i < N; i++) y[i] += y[i - 1];
#pragma omp target teams distribute parallel for num_teams(1) thread_limit(1) map(y[ : N])
  for (int i = 1; i < N; i++) y[i] ^= y[i - 1];
#pragma omp target parallel for num_threads(one) map(y[ : N])
  for (int i = 1; i < N; i++) y[i] -= y[i - 1] / 2;
#pragma omp target parallel for if (parallel : one > 1) map(y[ : N])
  for (int i = 1; i < N; i++) y[i] += y[i - 1] % 7;
  show(y, N);
}

CASE(ordered) {
  int *y = counting(N);
#pragma omp target parallel for ordered map(y[ : N])
  for (int i = 1; i < N; i++) {
#pragma omp ordered
    y[i] += y[i - 1];
  }
  show(y, N);
}

CASE(strict_floating_point) {
  double x[N], y[N];
  for (int i = 0; i < N; i++) x[i] = 1.0 / (i + 3);
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++) y[i] = x[i] * x[i] - x[(i + 1) % N] / sqrt(x[i]);
  show((int *)y, 2 * N);
}

CASE(printing) {
  int n = 42;
#pragma omp target
  printf("%d %s %.2f\n", n, "on a device", 1.5);
  puts("after");
}

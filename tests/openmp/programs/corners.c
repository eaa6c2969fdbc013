#include "cases.h"

#include <math.h>

#pragma omp declare target
static int scale = 1;
static int *row;
int total;
#pragma omp end declare target

CASE(a_static_variable_that_is_always_copied) {
  int y[N];
  scale = 5;
#pragma omp target teams distribute parallel for map(always, to : scale)
  for (int i = 0; i < N; i++) y[i] = i * scale;
  show(y, N);
}

static int from_row(int i) { return row[i]; }

CASE(a_static_pointer_that_is_attached) {
  int y[N];
  row = counting(N);
#pragma omp target enter data map(to : row[ : N])
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++) y[i] = from_row(i) + row[N - 1 - i];
  show(y, N);
}

static const int weights[40] = {3, 1, 4};
static int weight(int i) { return weights[i % 40]; }

CASE(a_constant_table_that_a_function_reads) {
  int y[N];
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++) y[i] = weight(i);
  show(y, N);
}

CASE(a_declared_variable_that_is_reduced) {
#pragma omp target teams distribute parallel for reduction(+ : total)
  for (int i = 0; i < N; i++) total += i;
#pragma omp target update from(total)
  printf("%d\n", total);
}

CASE(collapsed_loops_with_steps) {
  int y[N] = {0};
  volatile int ten = 10;
  const int n = ten;
#pragma omp target teams distribute parallel for collapse(3)
  for (int i = n - 1; i >= 0; i -= 2)
    for (long j = 1; j < n; j += 3)
      for (unsigned k = n; k > 0; k--) y[(i * n + j) * n + k - 1] += i - 3 * j + 7 * k;
  show(y, N);
}

CASE(four_collapsed_loops) {
  int y[N] = {0};
  volatile int five = 5;
  const int n = five;
#pragma omp target teams distribute parallel for collapse(4)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n - 1; j++)
      for (int k = 0; k < n + 1; k++)
        for (int l = 0; l < 1 + n / 2; l++) y[((i * 4 + j) * 6 + k) * 3 + l] += 1 + i + 2 * j + 3 * k + 5 * l;
  show(y, N);
}

CASE(a_collapsed_loop_of_one_iteration) {
  int y[N] = {0};
#pragma omp target teams distribute collapse(3)
  for (int i = 0; i < 7; i++)
    for (int j = 0; j < 1; j++)
      for (int k = 0; k < 9; k++) y[i * 9 + j + k] += i + 2 * k + 1;
  show(y, N);
}

CASE(a_triangle) {
  int y[30][30] = {{0}};
#pragma omp target teams distribute parallel for collapse(2)
  for (int i = 0; i < 30; i++)
    for (int j = i; j < 30; j++) y[i][j] += 1 + i * j;
  show(y[0], 900);
}

CASE(two_pointers_to_one_array) {
  int *x = counting(N), *same = x, *later = x + N / 2;
#pragma omp target data map(x[ : N])
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N / 2; i++) {
    x[i] += 1;
    later[i] = same[i] * 2;
    same[i] += x[i + N / 2];
  }
  show(x, N);
}

CASE(an_array_of_varying_shape) {
  volatile int twenty = 20;
  const int rows = twenty, columns = twenty + 3;
  int y[rows][columns];
#pragma omp target teams distribute parallel for collapse(2) map(from : y)
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++) y[i][j] = i * 100 + j;
  show(y[0], rows * columns);
}

CASE(a_mapped_number_that_one_iteration_sets) {
  int *x = counting(N), found = -1;
#pragma omp target teams distribute parallel for map(to : x[ : N]) map(found)
  for (int i = 0; i < 101; i++)
    if (x[i] == 12) found = i;
  printf("%d\n", found);
}

CASE(a_team_variable_that_threads_share) {
  int y[8] = {0};
#pragma omp target teams distribute map(y)
  for (int j = 0; j < 8; j++) {
    int staged[16];
#pragma omp parallel
    {
#pragma omp for
      for (int i = 0; i < 16; i++) staged[i] = i * j;
#pragma omp single
      for (int i = 0; i < 16; i++) y[j] += staged[15 - i] * i;
    }
  }
  show(y, 8);
}

CASE(two_loops_in_one_parallel) {
  int a[N], b[N];
#pragma omp target parallel
  {
#pragma omp for
    for (int i = 0; i < N; i++) a[i] = i * i;
#pragma omp for
    for (int i = 0; i < N; i++) b[i] = a[N - 1 - i];
  }
  show(b, N);
}

CASE(a_reduced_number_that_is_present) {
  int sum = 3;
#pragma omp target data map(sum)
  for (int round = 0; round < 3; round++) {
#pragma omp target teams distribute parallel for reduction(+ : sum)
    for (int i = 0; i < N; i++) sum += i;
  }
  printf("%d\n", sum);
}

CASE(a_bound_that_a_region_has_changed) {
  struct {
    int n, y[N];
  } list = {0};
#pragma omp target data map(list)
  for (int round = 0; round < 3; round++) {
#pragma omp target
    list.n += 100;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < list.n; i++) list.y[i]++;
  }
  show(list.y, N);
}

CASE(a_flag_array_with_and) {
  int *x = counting(N), all[3] = {2, 1, 0};
#pragma omp target teams distribute parallel for reduction(&& : all) map(to : x[ : N])
  for (int i = 0; i < N; i++) all[i % 3] = x[i] + 31;
  show(all, 3);
}

CASE(small_and_wide_numbers_by_value) {
  signed char tiny = -3;
  unsigned short mask = 65000;
  float part = 0.25F;
  double whole = -1e10;
  _Bool flag = 1;
  int y[N];
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++) y[i] = flag ? tiny * i + mask + (int)(part * i) + (int)fmod(whole, 7 + i) : 0;
  show(y, N);
}

CASE(a_loop_over_pointers) {
  int *x = counting(N), *end = x + N;
#pragma omp target data map(x[ : N])
#pragma omp target teams distribute parallel for
  for (int *p = x; p < end; p++) *p *= 2;
  show(x, N);
}

CASE(swapped_pointers_in_a_time_loop) {
  int *a = counting(N), *b = counting(N);
#pragma omp target enter data map(to : a[ : N], b[ : N])
  for (int step = 0; step < 5; step++) {
#pragma omp target teams loop
    for (int i = 1; i < N - 1; i++) b[i] = (a[i - 1] + a[i + 1]) / 2;
    int *old = a;
    a = b, b = old;
  }
#pragma omp target exit data map(from : a[ : N]) map(release : b[ : N])
  show(a, N);
}

FAILING_CASE(a_row_that_is_not_mapped_among_others, "corners.c:", "not mapped") {
  int *rows[2] = {counting(4), counting(4)};
#pragma omp target enter data map(to : rows)
#pragma omp target enter data map(to : rows[0][ : 4])
#pragma omp target teams distribute
  for (int j = 0; j < 2; j++) rows[j][0] = 0;
}

/* A loop that teams share, around one that their threads share. */
#include "cases.h"

enum { ROWS = 25, COLUMNS = 40 };

CASE(a_perfect_nest) {
  int *x = counting(N), rows = ROWS, columns = COLUMNS;
#pragma omp target teams distribute map(x[ : N])
  for (int i = 1; i < rows; i++)
#pragma omp parallel for
    for (int j = 2; j < columns; j += 3) x[i * columns + j] += i * j;
  show(x, N);
}

CASE(with_collapsed_loops_at_either_level) {
  int *x = counting(N), n = 10;
#pragma omp target teams distribute collapse(2) map(x[ : N])
  for (int k = 0; k < n; k++)
    for (int j = 1; j < n - 2; j++) {
#pragma omp parallel for simd
      for (int i = 0; i < n - 1; i++) x[(k * n + j) * n + i] += k - 2 * j + 5 * i;
    }
#pragma omp target teams distribute map(x[ : N])
  for (size_t k = 0; k < n - 3; k++) {
#pragma omp parallel for collapse(2) schedule(static, 1)
    for (size_t j = 0; j < n; j++)
      for (size_t i = 3; i < n; i++) x[(k * n + j) * n + i] *= k + j - i;
  }
  show(x, N);
}

CASE(with_values_for_each_row) {
  int *x = counting(N), *factors = counting(ROWS), start;
#pragma omp target teams distribute private(start) map(x[ : N], factors[ : ROWS])
  for (int i = 0; i < ROWS; i++) {
    const int factor = factors[i];
    start = i * COLUMNS;
#pragma omp parallel for
    for (int j = 0; j < COLUMNS; j++) x[start + j] *= factor;
  }
  show(x, N);
}

CASE(with_a_value_that_the_inner_loop_changes) {
  int *x = counting(N);
#pragma omp target teams distribute map(x[ : N])
  for (int i = 0; i < ROWS; i++) {
    const int pivot = x[i * COLUMNS];
#pragma omp parallel for
    for (int j = 0; j < COLUMNS; j++) x[i * COLUMNS + j] -= pivot;
  }
  show(x, N);
}

CASE(with_such_a_value_under_another_name) {
  int *x = counting(N), *same = x;
#pragma omp target data map(x[ : N])
#pragma omp target teams distribute
  for (int i = 0; i < ROWS; i++) {
    const int pivot = same[i * COLUMNS];
#pragma omp parallel for
    for (int j = 0; j < COLUMNS; j++) x[i * COLUMNS + j] -= pivot;
  }
  show(x, N);
}

CASE(a_triangle) {
  int *x = counting(N);
#pragma omp target teams distribute map(x[ : N])
  for (int i = 0; i < ROWS; i++) {
#pragma omp parallel for
    for (int j = i; j < COLUMNS - i; j++) x[i * COLUMNS + j] = i + j;
  }
  show(x, N);
}

CASE(a_reduction_at_both_levels) {
  int *x = counting(N), most = -99;
  long sum = 7;
#pragma omp target teams distribute reduction(+ : sum) reduction(max : most) map(x[ : N])
  for (int i = 0; i < ROWS; i++) {
#pragma omp parallel for reduction(+ : sum) reduction(max : most)
    for (int j = 0; j < COLUMNS; j++) {
      sum += x[i * COLUMNS + j] * j;
      if (x[i * COLUMNS + j] + i > most) most = x[i * COLUMNS + j] + i;
    }
  }
  printf("%ld %d\n", sum, most);
}

CASE(an_empty_inner_loop) {
  int *x = counting(N), none = -4, sum = 9;
#pragma omp target teams distribute reduction(+ : sum) map(x[ : N])
  for (int i = 0; i < ROWS; i++) {
#pragma omp parallel for reduction(+ : sum)
    for (int j = 0; j < none; j++) sum += x[j] = 0;
  }
  show(x, N), show(&sum, 1);
}

CASE(one_thread_keeps_the_inner_order) {
  int *x = counting(N);
#pragma omp target teams distribute thread_limit(1) map(x[ : N])
  for (int i = 0; i < ROWS; i++) {
#pragma omp parallel for
    for (int j = 1; j < COLUMNS; j++) x[i * COLUMNS + j] += x[i * COLUMNS + j - 1];
  }
  show(x, N);
}

CASE(two_loops_in_one_region) {
  int *x = counting(N), *y = counting(N);
#pragma omp target map(x[ : N], y[ : N])
  {
#pragma omp parallel for
    for (int i = 0; i < N; i++) x[i] += i;
#pragma omp parallel for
    for (int i = 0; i < N; i++) y[i] = x[N - 1 - i];
  }
  show(y, N);
}

CASE(a_counter_that_a_row_shares) {
  int *filled = calloc(N, sizeof *filled);
#pragma omp target teams distribute map(filled[ : N])
  for (int i = 0; i < ROWS; i++) {
    int count = 0;
#pragma omp parallel for
    for (int j = 0; j < COLUMNS; j += 2) {
      int place;
#pragma omp atomic capture
      place = count++;
      filled[i * COLUMNS + place] = 1;
    }
  }
  show(filled, N);
}

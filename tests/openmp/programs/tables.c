/* Pointers in mapped memory, and regions that are queued. */
#include "cases.h"

static int **rows_of(int count, int mapped) {
  int **rows = malloc(count * sizeof *rows);
  for (int i = 0; i < count; i++) rows[i] = counting(20);
#pragma omp target enter data map(to : rows[ : count])
  for (int i = 0; i < mapped; i++) {
#pragma omp target enter data map(to : rows[i][ : 20])
  }
  return rows;
}

static int sum_of(int **rows, int count) {
  int sum = 0;
#pragma omp target teams distribute parallel for collapse(2) reduction(+ : sum)
  for (int i = 0; i < count; i++)
    for (int j = 0; j < 20; j++) sum += rows[i][j] * (i + 1);
  return sum;
}

CASE(a_table_of_rows) { printf("%d\n", sum_of(rows_of(9, 9), 9)); }
CASE(a_table_whose_unused_rows_are_not_mapped) { printf("%d\n", sum_of(rows_of(9, 5), 5)); }
FAILING_CASE(a_row_that_is_not_mapped, "tables.c:18 follows a pointer") { sum_of(rows_of(9, 8), 9); }

FAILING_CASE(a_row_that_is_no_longer_mapped, "tables.c:18 follows a pointer") {
  int **rows = rows_of(9, 9), *gone = rows[4];
  sum_of(rows, 9);
#pragma omp target exit data map(delete : gone[ : 20])
  sum_of(rows, 9);
}

CASE(rows_that_a_region_swaps) {
  int **rows = rows_of(4, 4), *x = counting(20), *picked[2];
#pragma omp target data map(to : x[ : 20]) map(alloc : picked)
  {
#pragma omp target
    picked[0] = x, picked[1] = rows[2] + 1;
    int sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum)
    for (int i = 0; i < 30; i++) sum += picked[i % 2][i / 2];
    show(&sum, 1);
  }
}

struct Cell {
  int count;
  double *values;
  struct Cell *next;
};

CASE(an_array_of_structs_with_pointers) {
  struct Cell cells[6];
  double store[6][4], sum = 0;
  for (int i = 0; i < 24; i++) store[i / 4][i % 4] = i;
  for (int i = 0; i < 6; i++) cells[i] = (struct Cell){1 + i % 4, store[i], NULL};
#pragma omp target enter data map(to : cells)
  for (int i = 0; i < 6; i++) {
#pragma omp target enter data map(to : cells[i].values[ : 4])
  }
#pragma omp target teams distribute parallel for reduction(+ : sum)
  for (int i = 0; i < 6; i++)
    for (int k = 0; k < cells[i].count; k++) sum += cells[i].values[k];
  printf("%g\n", sum);
}

static int sum_of_planes(int mapped) {
  int **planes[2] = {rows_of(3, 3), rows_of(3, mapped)}, sum = 0;
#pragma omp target enter data map(to : planes)
  for (int k = 0; k < 2; k++) {
#pragma omp target enter data map(to : planes[k][ : 3])
  }
#pragma omp target teams distribute parallel for reduction(+ : sum)
  for (int i = 0; i < 120; i++) sum += planes[i / 60][i / 20 % 3][i % 20];
  return sum;
}
CASE(a_table_of_tables) { printf("%d\n", sum_of_planes(3)); }
FAILING_CASE(a_stray_at_the_second_level, "follows a pointer to memory that is not mapped") { sum_of_planes(2); }

CASE(a_long_chain_without_waiting) {
  int *x = counting(N), *y = counting(N);
#pragma omp target data map(x[ : N], y[ : N])
  for (int round = 0; round < 3; round++) {
    for (int step = 0; step < 50; step++) {
#pragma omp target teams distribute parallel for nowait depend(in : x[0]) depend(out : y[0])
      for (int i = 0; i < N; i++) y[i] = x[(i + 1) % N] + step;
#pragma omp target teams distribute parallel for nowait depend(in : y[0]) depend(out : x[0])
      for (int i = 0; i < N; i++) x[i] = y[i] % 1000;
    }
#pragma omp taskwait
  }
  show(x, N);
}

CASE(a_queued_region_that_later_has_to_copy) {
  int *x = counting(N), seen[6];
#pragma omp target enter data map(to : x[ : N])
  for (int round = 0; round < 6; round++) {
    if (round == 3) {
#pragma omp target exit data map(from : x[ : N])
    }
#pragma omp target teams distribute parallel for map(x[ : N]) nowait depend(inout : x[0])
    for (int i = 0; i < N; i++) x[i] += 2;
#pragma omp target update from(x[ : N]) nowait depend(inout : x[0])
#pragma omp task depend(in : x[0]) shared(seen)
    seen[round] = x[N - 1];
#pragma omp taskwait
  }
  show(seen, 6);
}

CASE(queued_regions_in_a_taskgroup) {
  int *x = counting(N);
#pragma omp target data map(x[ : N])
  for (int round = 0; round < 4; round++) {
#pragma omp taskgroup
    for (int half = 0; half < N; half += N / 2) {
#pragma omp target teams distribute parallel for nowait
      for (int i = half; i < half + N / 2; i++) x[i] = x[i] * 3 + round;
    }
  }
  show(x, N);
}

CASE(a_queued_region_prints_before_what_depends_on_it) {
  int order = 0;
  for (int round = 0; round < 3; round++) {
#pragma omp target nowait depend(inout : order)
    printf("device %d\n", round);
#pragma omp task depend(inout : order)
    printf("host %d\n", round);
#pragma omp taskwait
  }
}

static int counter = 4, limits[3] = {1, 2, 3};
#pragma omp declare target(counter, limits)

DEVICE_CASE(update_of_static_variables) {
  counter = 10, limits[1] = 20;
#pragma omp target update to(counter, limits[1 : 1])
#pragma omp target
  limits[2] += counter++ + limits[1];
  EXPECT(counter == 10 && limits[2] == 3);
#pragma omp target update from(counter, limits)
  EXPECT(counter == 11 && limits[2] == 33);
}

DEVICE_CASE(a_pointer_that_a_struct_assignment_changes) {
  const int device = omp_get_default_device();
  struct {
    int *p;
  } v[2] = {{omp_target_alloc(sizeof(int), device)}, {omp_target_alloc(sizeof(int), device)}};
  int k = 0, out[2], *first = v[0].p;
#pragma omp target map(to : v) map(from : out) is_device_ptr(first)
  {
    *first = *v[1].p = 0;
    v[k] = v[1];
    v[0].p[0] = 5;
    out[0] = *first, out[1] = *v[1].p;
  }
  EXPECT(out[0] == 0 && out[1] == 5);
}

DEVICE_CASE(a_struct_outlasts_the_section_of_its_member) {
  struct {
    int n, *p;
  } s = {0, counting(4)};
#pragma omp target enter data map(to : s, s.p[ : 4])
#pragma omp target
  s.n = 9, s.p[1] = 3;
#pragma omp target exit data map(from : s.p[ : 4])
#pragma omp target exit data map(from : s)
  EXPECT(s.n == 9 && s.p[1] == 3 && !omp_target_is_present(&s, omp_get_default_device()));
}

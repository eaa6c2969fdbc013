#include "cases.h"

#include <assert.h>

static int device(void) { return omp_get_default_device(); }
static int is_present(const void *pointer) { return omp_target_is_present(pointer, device()); }

static void add(int *x, int n, int more) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) x[i] += more;
}

DEVICE_CASE(directions) {
  int to[1] = {1}, from[1] = {2}, both[1] = {3}, neither[1] = {4}, scalar = 5;
#pragma omp target map(to : to) map(from : from) map(tofrom : both) map(alloc : neither)
  neither[0] = scalar++, from[0] = to[0]++ + neither[0], both[0] *= 10;
  EXPECT(to[0] == 1 && from[0] == 6 && both[0] == 30 && neither[0] == 4 && scalar == 5);
}

DEVICE_CASE(a_missing_update_shows) {
  int x[2] = {1, 2};
#pragma omp target data map(x)
  {
    add(x, 2, 10);
    EXPECT(x[0] == 1);
#pragma omp target update from(x[1 : 1])
    EXPECT(x[0] == 1 && x[1] == 12);
    x[0] = 100, x[1] = 200;
#pragma omp target update to(x[ : 1])
  }
  EXPECT(x[0] == 100 && x[1] == 12);
}

DEVICE_CASE(reference_counts) {
  int *x = counting(N);
#pragma omp target enter data map(to : x[ : N])
  x[0] = 1000;
#pragma omp target enter data map(to : x[ : N])
  add(x, N, 1);
#pragma omp target exit data map(from : x[ : N])
  EXPECT(x[0] == 1000 && is_present(x) && is_present(x + N - 1) && !is_present(x + N));
#pragma omp target exit data map(from : x[ : N])
  EXPECT(x[0] == -29 && !is_present(x));
}

DEVICE_CASE(release_and_delete) {
  int x[1] = {1};
  for (int i = 0; i < 3; i++) {
#pragma omp target enter data map(to : x)
  }
  add(x, 1, 1);
#pragma omp target exit data map(release : x)
  EXPECT(is_present(x));
#pragma omp target exit data map(delete : x)
#pragma omp target exit data map(from : x)
#pragma omp target update from(x)
  EXPECT(!is_present(x) && x[0] == 1);
}

DEVICE_CASE(always) {
  int x[1] = {1};
#pragma omp target data map(to : x)
  {
    x[0] = 5;
#pragma omp target map(always, tofrom : x)
    x[0] *= 2;
    EXPECT(x[0] == 10);
  }
}

DEVICE_CASE(defaultmap) {
  int scalar = 1, array[1] = {1};
#pragma omp target defaultmap(tofrom : scalar) defaultmap(firstprivate : aggregate)
  scalar += array[0]++;
  EXPECT(scalar == 2 && array[0] == 1);
}

CASE(sections_and_inner_pointers) {
  int *x = counting(N);
#pragma omp target data map(x[100 : 500])
  {
    add(x + 101, 50, 3);
#pragma omp target teams distribute parallel for
    for (int i = 100; i < 600; i++) x[i] *= 2;
#pragma omp target map(x[200 : 10])
    x[205] = 0;
  }
  show(x, N);
}

CASE(two_pointers_into_one_array) {
  int *x = counting(N), *upper = x + N / 2, *end = x + N;
#pragma omp target data map(x[ : N])
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N / 2; i++) upper[i] += x[i] + (end - upper);
  show(x, N);
}

struct Field {
  char tag;
  int n, *values;
  double scale;
  struct Field *other;
};

CASE(members) {
  struct Field field = {'a', 4, NULL, 1.5, NULL};
#pragma omp target map(field.n, field.scale)
  field.scale *= field.n++;
  printf("%c %d %g\n", field.tag, field.n, field.scale);
}

CASE(attached_pointers) {
  int *values = counting(N);
  struct Field field = {'a', N, values, 2, NULL};
#pragma omp target teams distribute parallel for map(field, field.values[ : N])
  for (int i = 0; i < field.n; i++) field.values[i] *= field.scale;
  show(values, N);
  printf("%d\n", field.values == values);
}

CASE(attached_at_depth) {
  struct Field inner = {'b', N, counting(N), 3, NULL}, outer = {'a', 0, NULL, 0, &inner}, *p = &outer;
#pragma omp target enter data map(to : p[ : 1])
#pragma omp target enter data map(to : p->other[ : 1])
#pragma omp target enter data map(to : p->other->values[ : N])
#pragma omp target update to(p[ : 1])
#pragma omp target teams distribute parallel for
  for (int i = 0; i < p->other->n; i++) p->other->values[i] += i;
#pragma omp target exit data map(from : p->other->values[ : N])
  show(inner.values, N);
}

CASE(a_table_of_rows) {
  int *rows[10], **table = rows;
  for (int j = 0; j < 10; j++) rows[j] = counting(10 + j);
#pragma omp target enter data map(to : table[ : 10])
  for (int j = 0; j < 10; j++) {
#pragma omp target enter data map(to : table[j][ : 10 + j])
  }
#pragma omp target teams distribute
  for (int j = 0; j < 10; j++)
    for (int i = 0; i < 10 + j; i++) table[j][i] *= j;
  for (int j = 0; j < 10; j++) {
#pragma omp target exit data map(from : table[j][ : 10 + j])
    show(rows[j], 10 + j);
  }
}

CASE(pointers_that_a_region_swaps) {
  int *x = counting(N), *y = counting(N), *pair[2], *bases[2] = {x, y};
#pragma omp target data map(x[ : N], y[ : N]) map(alloc : pair)
  {
#pragma omp target
    pair[0] = y, pair[1] = x;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < N; i++) pair[0][i] += pair[1][i] * i;
  }
  show(bases[0], N), show(bases[1], N);
}

#ifdef __clang__
struct Vector {
  int n, *values;
};
#pragma omp declare mapper(struct Vector v) map(v, v.values[ : v.n])
#endif

DEVICE_CASE(mappers) {
#ifdef __clang__
  struct Vector one = {N, counting(N)}, two[2] = {{3, counting(3)}, {5, counting(5)}};
#pragma omp target teams distribute parallel for map(one, two[ : 2])
  for (int i = 0; i < one.n; i++) one.values[i] = two[i % 2].values[i % 3];
  EXPECT(one.values[4] == -23 && one.values[N - 1] == -30 && !is_present(one.values) && !is_present(two[1].values));
#endif
}

#pragma omp declare target
int factor = 2, table[4] = {1, 2, 3, 4}, length;
int *samples;
const int primes[3] = {2, 3, 5};
static int twice(int value) { return factor * value; }
#pragma omp end declare target
int linked[N];
#pragma omp declare target link(linked)
int undeclared[3] = {7, 8, 9};

DEVICE_CASE(declared_variables) {
  int result = 0;
  factor = 100;
#pragma omp target map(result)
  result = twice(table[2]++) + primes[2];
  EXPECT(result == 11 && table[2] == 3 && is_present(table));
  table[0] = 50;
#pragma omp target update to(factor, table[ : 1])
#pragma omp target map(result, factor)
  result = twice(table[0] + table[2]), factor = 1;
#pragma omp target update from(table[2 : 1])
  EXPECT(result == 5400 && table[2] == 4 && factor == 100);
}

CASE(a_declared_pointer) {
  samples = counting(length = N);
#pragma omp target update to(length)
#pragma omp target data map(samples[ : N])
#pragma omp target teams distribute parallel for
  for (int i = 0; i < length; i++) samples[i] += i;
  show(samples, N);
}

static int from_linked(int i) { return linked[i]; }

CASE(linked_and_undeclared_variables) {
  for (int i = 0; i < N; i++) linked[i] = i;
#pragma omp target teams distribute parallel for map(linked)
  for (int i = 0; i < N; i++) linked[i] = from_linked(i) * undeclared[i % 3];
  show(linked, N);
}

CASE(device_memory) {
  const int host = omp_get_initial_device();
  int *x = counting(N), *d = omp_target_alloc(N * sizeof *d, device()), *e = omp_target_alloc(N * sizeof *d, device());
  omp_target_memcpy(d, x, N * sizeof *d, 0, 0, device(), host);
  int *half = d + N / 2;
#pragma omp target teams distribute parallel for is_device_ptr(half)
  for (int i = -5; i < N / 2; i++) half[i] *= 3;
  omp_target_memcpy(e, d, (N - 1) * sizeof *d, sizeof *d, 0, device(), device());
  omp_target_memcpy(x, e, (N - 1) * sizeof *d, 0, sizeof *d, host, device());
  omp_target_free(d, device()), omp_target_free(e, device());
  show(x, N);
}

CASE(a_rectangle) {
  const int host = omp_get_initial_device();
  int *x = counting(N), y[6][7] = {{0}}, *d = omp_target_alloc(N * sizeof *d, device());
  const size_t volume[] = {3, 4}, to[] = {1, 2}, from[] = {5, 9}, to_sizes[] = {6, 7}, from_sizes[] = {25, 40};
  omp_target_memcpy(d, x, N * sizeof *d, 0, 0, device(), host);
  omp_target_memcpy_rect(y, d, sizeof *d, 2, volume, to, from, to_sizes, from_sizes, host, device());
  show(y[0], 42);
}

CASE(use_device_ptr) {
  int *x = counting(N), first = 0;
#pragma omp target data map(x[ : N])
#pragma omp target data use_device_ptr(x)
  {
#pragma omp target teams distribute parallel for is_device_ptr(x)
    for (int i = 0; i < N; i++) x[i] += 9;
    omp_target_memcpy(&first, x, sizeof first, 0, sizeof first, omp_get_initial_device(), device());
  }
  show(x, N), show(&first, 1);
}

DEVICE_CASE(associated_memory) {
  int x[4] = {1, 2, 3, 4}, *d = omp_target_alloc(8 * sizeof *d, device());
  EXPECT(omp_target_associate_ptr(x, d, sizeof x, 16, device()) == 0);
#pragma omp target update to(x)
#pragma omp target map(x)
  x[1] = 20;
#pragma omp target map(x[ : 1]) is_device_ptr(d)
  x[0] = d[5];
  EXPECT(x[0] == 1);
#pragma omp target update from(x)
  EXPECT(x[0] == 20 && omp_target_disassociate_ptr(x, device()) == 0 && !is_present(x));
}

CASE(carrying_what_is_not_mapped) {
  int *x = counting(N), *absent = counting(N), *none = NULL, *copy[1] = {NULL}, use = 0;
#pragma omp target teams distribute parallel for map(x[ : N])
  for (int i = 0; i < N; i++) x[i] += use ? absent[i] : none ? none[i] : 1;
#pragma omp target firstprivate(absent)
  copy[0] = absent;
  show(x, N);
  printf("%d\n", copy[0] == absent);
}

DEVICE_CASE(the_host_on_request) {
  int where[3] = {9, 9, 9};
#pragma omp target if (where[0] < 0)
  where[0] = omp_is_initial_device();
#pragma omp target device(omp_get_initial_device())
  where[1] = omp_is_initial_device();
  omp_set_default_device(omp_get_num_devices() - 1);
#pragma omp target
  where[2] = omp_is_initial_device() + omp_get_device_num();
  EXPECT(where[0] == 1 && where[1] == 1 && where[2] == omp_get_num_devices() - 1 && where[2] == device());
}

DEVICE_CASE(nowait_behind_a_detached_task) {
  static int x[64];
#pragma omp target enter data map(to : x)
  for (int round = 0; round < 3; round++) {
    omp_event_handle_t event;
    if (round == 2) {
#pragma omp task detach(event) depend(out : x)
      {
      }
    }
#pragma omp target teams distribute parallel for nowait depend(in : x)
    for (int i = 0; i < 64; i++) x[i]++;
    if (round == 2) omp_fulfill_event(event);
#pragma omp taskwait
  }
#pragma omp target exit data map(from : x)
  EXPECT(x[63] == 3);
}

CASE(nowait_and_depend) {
  int *x = counting(N);
#pragma omp target enter data map(to : x[ : N]) nowait depend(out : x[0])
  for (int round = 1; round <= 5; round++) {
#pragma omp target teams distribute parallel for nowait depend(inout : x[0])
    for (int i = 0; i < N; i++) x[i] = x[i] * 2 + round;
  }
#pragma omp target update from(x[ : N]) depend(inout : x[0])
  show(x, N);
#pragma omp target exit data map(release : x[ : N]) nowait
#pragma omp taskwait
}

CASE(from_several_threads) {
  int *x = counting(N), *shared = counting(8);
#pragma omp parallel for num_threads(4) schedule(dynamic)
  for (int part = 0; part < 40; part++) {
#pragma omp target teams distribute parallel for map(x[part * 25 : 25]) map(to : shared[ : 8])
    for (int i = part * 25; i < part * 25 + 25; i++) x[i] += shared[i % 8] * part;
  }
  show(x, N);
}

FAILING_CASE(following_what_is_not_mapped, "data.c:", "not mapped", "'x'") { add(counting(N), N, 1); }

FAILING_CASE(following_a_member_that_is_not_mapped, "data.c:", "not mapped", "'field.values'") {
  struct Field field = {'a', N, counting(N), 2, NULL};
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++) field.values[i] = 0;
}

FAILING_CASE(following_a_row_that_is_not_mapped, "data.c:", "not mapped") {
  int *rows[2] = {counting(4), counting(4)};
#pragma omp target teams distribute
  for (int j = 0; j < 2; j++) rows[j][0] = 0;
}

FAILING_CASE(overlap_in_part, "'x[50:100]'", "overlaps in part") {
  int *x = counting(N);
#pragma omp target enter data map(to : x[ : 100])
#pragma omp target enter data map(to : x[50 : 100])
}

FAILING_CASE(a_section_that_is_too_short, "data.c:", "'x'") {
  int *x = counting(N);
#pragma omp target data map(x[ : N / 2])
  add(x, N, 1);
}

FAILING_CASE(no_such_device, "data.c:", "there is no device 99") {
#pragma omp target enter data device(99) map(to : undeclared)
}

FAILING_CASE(an_assertion, "data.c:", "undeclared[0] == 0") {
#pragma omp target
  assert(undeclared[0] == 0);
}

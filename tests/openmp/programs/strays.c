/* Pointers in mapped memory that may also lead to the device's own memory. */
#include "cases.h"

struct Holder {
  const int *values;
};

#pragma omp declare target
static const int constants[4] = {2, 3, 5, 7};
int variables[4] = {11, 13, 17, 19};

__attribute__((noinline)) static int sum_of(const int *values) {
  int sum = 0;
  for (int i = 0; i < 4; i++) sum += values[i];
  return sum;
}
__attribute__((noinline)) static int sum_in(const struct Holder *holder) {
  return holder->values[0] + holder->values[3];
}
#pragma omp end declare target

/* The last holder keeps what the host has put there. */
static int sum_of_holders(const int *last, int count) {
  struct Holder holders[6] = {[5] = {last}};
  int total = 0, mapped[4] = {23, 29, 31, 37};
#pragma omp target map(holders, total, mapped)
  {
    int own[4] = {41, 43, 47, count}, *heap = malloc(100000);
    for (int i = 0; i < 4; i++) heap[20000 + i] = i * count;
    holders[0].values = own, holders[1].values = constants, holders[2].values = variables;
    holders[3].values = heap + 20000, holders[4].values = mapped;
    for (int i = 0; i < count; i++) total += holders[i].values[3];
    free(heap);
  }
  return total;
}

CASE(pointers_to_the_devices_own_memory) { printf("%d\n", sum_of_holders(counting(4), 5)); }
FAILING_CASE(a_stray_on_the_heap_among_those, "strays.c:32 follows a pointer") { sum_of_holders(counting(4), 6); }
FAILING_CASE(a_stray_on_the_stack_among_those, "strays.c:32 follows a pointer") { sum_of_holders((int[4]){0}, 6); }
FAILING_CASE(a_stray_constant_among_those, "strays.c:32 follows a pointer") { sum_of_holders(constants, 6); }

static int sum_by_function(const int *captured, int uses_it) {
  int total = 0, mapped[4] = {1, 2, 3, 4};
#pragma omp target map(total, mapped)
  {
    const int own[4] = {5, 6, 7, uses_it};
    total = sum_of(own) + sum_of(constants) + sum_of(mapped) + (uses_it ? sum_of(captured) : 0);
  }
  return total;
}

CASE(a_function_that_is_not_given_the_stray) { printf("%d\n", sum_by_function(counting(4), 0)); }
FAILING_CASE(a_function_that_is_given_the_stray, "strays.c:14 follows a pointer", "'captured'") {
  sum_by_function(counting(4), 1);
}

static int sum_of_copies(int is_mapped) {
  int total = 0, *values = counting(4), mapped[4] = {1, 2, 3, 4};
  struct Holder holders[2] = {{values}, {values}};
#pragma omp target enter data map(to : holders)
#pragma omp target enter data map(to : holders[1].values[ : 4]) if (is_mapped)
#pragma omp target map(total, mapped)
  {
    const struct Holder own = {constants}, given = {mapped}, copy = holders[total + 1];
    total = sum_in(&own) + sum_in(&given) + sum_in(&copy);
  }
  return total;
}

CASE(a_copy_of_an_attached_pointer) { printf("%d\n", sum_of_copies(1)); }
FAILING_CASE(a_copy_of_a_stray, "follows a pointer to memory that is not mapped") { sum_of_copies(0); }

static void add(int *to, const int *from, int step) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++) to[i] = from[i] + step;
}

CASE(the_same_launch_after_its_data_has_moved) {
  int *x = counting(N), *y = counting(N);
  for (int round = 0; round < 3; round++) {
#pragma omp target data map(x[ : N], y[ : N])
    for (int step = 0; step < 12; step++) add(y, x, step / 5), add(x, y, 1);
    x[round] = 1000;
  }
  show(x, N);
}

FAILING_CASE(the_same_launch_after_its_data_has_gone, "'from'") {
  int *x = counting(N), *y = counting(N);
#pragma omp target enter data map(to : x[ : N], y[ : N])
  add(y, x, 1), add(y, x, 1);
#pragma omp target exit data map(delete : x[ : N])
  add(y, x, 1);
}

CASE(the_same_launch_with_a_bound_that_changes) {
  int *x = counting(N), *bound = counting(1);
#pragma omp target data map(x[ : N], bound[ : 1])
  for (int round = 1; round < 5; round++) {
#pragma omp target
    *bound = 100 * round;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < N - 300 + *bound / 2; i++) x[i]++;
  }
  show(x, N);
}

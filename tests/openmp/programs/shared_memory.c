/* On a device that shares the host's memory, nothing needs mapping. */
#include "cases.h"

#ifdef __clang__
#pragma omp requires unified_shared_memory
#endif

int scale = 3;
static int calls;
#pragma omp declare target(scale, calls)
static int scaled(int x) { return scale * x; }

CASE(the_heap_and_the_stack) {
  int *x = counting(N), y[N], sum = 5;
#pragma omp target teams distribute parallel for reduction(+ : sum)
  for (int i = 0; i < N; i++) sum += y[i] = x[i]++;
  show(x, N), show(y, N), show(&sum, 1);
}

CASE(a_list) {
  struct Node {
    int value;
    struct Node *next;
  } *first = NULL;
  for (int i = 0; i < 50; i++) first = memcpy(malloc(sizeof *first), &(struct Node){i, first}, sizeof *first);
  int sum = 0;
#pragma omp target map(sum)
  for (struct Node *node = first; node; node = node->next) sum += node->value *= 2;
  printf("%d %d\n", sum, first->next->value);
}

CASE(maps_copy_nothing) {
  int *x = counting(N), seen = 0;
#pragma omp target data map(to : x[ : N])
  {
    x[7] = 77;
#pragma omp target map(seen)
    seen = x[7]++;
#pragma omp target update to(x[ : N])
  }
  printf("%d %d\n", seen, x[7]);
}

CASE(declared_variables) {
  int *x = counting(N);
  scale = 5;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++) x[i] = scaled(x[i]);
#pragma omp target
  calls += 2;
  show(x, N), show(&calls, 1);
}

CASE(bounds_behind_pointers_and_private_copies) {
  struct {
    int n, *x;
  } all = {N, counting(N)}, *data = &all;
  int steps[2] = {3, 4}, bins[4] = {0};
#pragma omp target teams distribute parallel for firstprivate(steps) reduction(+ : bins)
  for (int i = 0; i < data->n; i++) bins[i % 4] += data->x[i] += steps[i % 2];
  show(all.x, N), show(bins, 4);
}

DEVICE_CASE(the_routines) {
  const int device = omp_get_default_device();
  int *x = omp_target_alloc(4 * sizeof *x, device), back[4] = {1, 2, 3, 4};
  omp_target_memcpy(x, back, sizeof back, 0, 0, device, omp_get_initial_device());
#pragma omp target is_device_ptr(x)
  x[2] = omp_is_initial_device();
  EXPECT(x[1] == 2 && x[2] == 0 && omp_target_is_present(back, device));
  omp_target_free(x, device);
}

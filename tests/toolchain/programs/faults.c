#include <assert.h>
#include <oclkit/kernel.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require_small(int value) { assert(value < 1000); }

OCL_KERNEL void stop(ocl_index i, int how, int *out) {
  if (i == 77 && how == 1) require_small(1000);
  if (i == 77 && how == 2) abort();
  if (i == 77 && how == 3) exit(42);
  if (i == 77 && how == 4) __builtin_trap();
  out[i] = 1;
}

OCL_KERNEL void checked_sum(ocl_index i, OCL_SUM int *total) {
  require_small(i);
  *total += 1;
}

static int descend(int depth, volatile int *above) {
  volatile int here = *above + 1;
  return depth == 0 ? here : descend(depth - 1, &here) + (here & 0);
}

OCL_KERNEL void recurse(ocl_index i, int depth, int *out) { out[i] = descend(depth, &out[i]); }

OCL_KERNEL void scratch(ocl_index i, long count, int *out) {
  volatile int values[count];
  for (long j = 0; j < count; ++j) values[j] = 1;
  out[i] = values[count / 2];
}

OCL_KERNEL void allocate(ocl_index i, size_t bytes, int *out) {
  volatile char *block = malloc(bytes);
  block[bytes - 1] = 3;
  out[i] = block[bytes - 1];
  free((void *)block);
}

OCL_KERNEL void chatter(ocl_index i) { printf("line %ld of %s\n", (long)i, "many"); }

#include <assert.h>
#include <oclkit/kernel.h>
#include <stdio.h>

OCL_EXPORT int setting;

OCL_KERNEL void halve(ocl_index i, int *x) {
  assert(x[i] % 2 == 0);
  x[i] /= 2;
}

OCL_KERNEL void increment(ocl_index i, int *x) { x[i] += 1; }

OCL_KERNEL void total(ocl_index i, const int *x, OCL_SUM int *sum) { *sum += x[i] + setting; }

OCL_KERNEL void churn(int rounds, unsigned *state) {
  for (int round = 0; round < rounds; ++round) state[0] = state[0] * state[0] + 12345;
}

OCL_KERNEL void greet(void) { printf("greetings\n"); }

#include <assert.h>
#include <oclkit/kernel.h>
#include <stdio.h>

typedef struct {
  char tag;
  double gain;
} knob;

int shifted(int value);

OCL_KERNEL void measure(ocl_index x, ocl_index y, knob k, int n, const int grid[n][n], OCL_SUM double *total,
                        OCL_MIN int lows[2]) {
  assert(k.tag == 'k');
  const int value = shifted(grid[y][x]);
  *total += k.gain * value;
  if (value < lows[x % 2]) lows[x % 2] = value;
}

OCL_KERNEL void greet(int number) { printf("%s %d\n", "hello", number); }

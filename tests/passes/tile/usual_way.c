// RUN: oclcc -Rpass=jam -Rpass-missed=jam --images=portable -DEDGE='(x < 1 || y < 1 || y > n - 2)' %s -o module.o
// CONTROL: oclcc -Rpass=jam -Rpass-missed=jam --images=portable -DEDGE='b[y * n + x] < 0' %s -o module.o
// CHECK: 'smooth' is jammed for a GPU
#include <oclkit/kernel.h>

OCL_KERNEL void smooth(ocl_index x, ocl_index y, int n, const float *a, float *b) {
  if (EDGE) return;
  b[y * n + x] = a[(y - 1) * n + x] + a[y * n + x] + a[(y + 1) * n + x] + a[y * n + x - 1];
}

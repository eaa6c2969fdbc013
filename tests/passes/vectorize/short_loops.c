// A loop over a few constant offsets is unrolled, so that neighbouring rows are seen to share loads.
// RUN: oclcc --emit=llvm -Rpass=jam -DRADIUS=2 %s
// CONTROL: oclcc --emit=llvm -Rpass=jam -DRADIUS=n %s
#include <oclkit/kernel.h>

static int clamped(int at, int n) { return at < 0 ? 0 : at >= n ? n - 1 : at; }

// CHECK: 'blur' is jammed for AVX2: 4 rows share their neighbours
OCL_KERNEL void blur(ocl_index x, ocl_index y, int n, const float *a, float *b) {
  float sum = 0;
  for (int dy = -RADIUS; dy <= RADIUS; dy++)
    for (int dx = -RADIUS; dx <= RADIUS; dx++) sum += a[clamped(y + dy, n) * n + clamped(x + dx, n)];
  b[y * n + x] = sum;
}

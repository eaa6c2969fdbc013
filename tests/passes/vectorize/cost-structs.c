// LLVM's own vectoriser is left with small structs only.
// RUN: oclcc --emit=llvm -fopt-info-vec %s
// CONTROL: oclcc --emit=llvm -fopt-info-vec -fno-wide-accesses %s
#include <oclkit/kernel.h>

// CHECK: 'turn' is vectorised for AVX2
OCL_KERNEL void turn(ocl_index i, float a, float p[][8]) {
  for (int k = 0; k < 8; k++) p[i][k] += a * p[i][(k + 1) % 8];
}

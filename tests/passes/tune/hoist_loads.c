// The loads of a round of counting come before its first condition.
// REQUIRES: cuda
// RUN: oclcc --emit=ptx -DALSO= %s
// A store to a buffer could change what a later load reads.
// CONTROL: oclcc --emit=ptx -DALSO=', x[i] = 0' %s
#include <oclkit/kernel.h>

// CHECK: ld.global.{{[ub]}}8
// CHECK-NOT: bra
// CHECK: ld.global.{{[ub]}}8
// CHECK-NOT: bra
// CHECK: ld.global.{{[ub]}}8
// CHECK-NOT: bra
// CHECK: ld.global.{{[ub]}}8
// CHECK: atom.shared.add
OCL_KERNEL void histogram(ocl_index i, unsigned char *x, OCL_SUM int bins[64]) {
  if (x[i] < 64) bins[x[i]]++ ALSO;
}

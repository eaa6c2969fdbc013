// An access that may be misaligned tests its address, and moves a whole word if it can. An aligned one has no test.
// REQUIRES: cuda
// RUN: oclcc --emit=ptx -DPOINTER=char %s
// CONTROL: oclcc --emit=ptx -DPOINTER=int %s
#include <oclkit/kernel.h>

// CHECK-DAG: and.b{{32|64}} {{.*}}, 3;
// CHECK-DAG: ld.global.{{[ub]}}32
// CHECK-DAG: ld.global.{{[ub]}}8
OCL_KERNEL void word(long offset, const int *x, int *y) { *y = *(const int *)((const POINTER *)x + offset); }

// A word that is reached by steps of bytes may be misaligned, and is read in a way that allows it.
// RUN: oclcc --emit=opencl-c -DPOINTER=char %s
// CONTROL: oclcc --emit=opencl-c -DPOINTER=int %s
#include <oclkit/kernel.h>

// CHECK: vload4(
// CHECK: = oclkit_misaligned_uint(__global,
OCL_KERNEL void word(ocl_index i, const int *x, int *y) { y[i] = *(const int *)((const POINTER *)x + i); }

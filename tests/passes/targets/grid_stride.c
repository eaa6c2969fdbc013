// A work-item of a short kernel with counters takes four indices in a round, and then the rest one by one.
// One with a total in a register does not.
// RUN: oclcc --emit=opencl-c -DCOUNT=64 %s
// CONTROL: oclcc --emit=opencl-c -DCOUNT=1 %s
#include <oclkit/kernel.h>

// CHECK-COUNT-5: = *(__global oclkit_ushort *)
OCL_KERNEL void count(ocl_index i, const unsigned short *x, OCL_SUM int bins[COUNT]) { bins[x[i] % COUNT] += x[i]; }

// A work-group counts an integer histogram in one local array, with atomics.
// That would change the order of a floating-point sum from run to run, and small arrays are better in registers.
// RUN: oclcc --emit=opencl-c -DBINS='int bins[64]' %s
// CONTROL: oclcc --emit=opencl-c -DBINS='float bins[64]' %s
// CONTROL: oclcc --emit=opencl-c -DBINS='int bins[4]' %s
#include <oclkit/kernel.h>

// CHECK: atomic_add({{.*}}__local
OCL_KERNEL void histogram(ocl_index i, const unsigned char *x, OCL_SUM BINS) { bins[x[i] % 4]++; }

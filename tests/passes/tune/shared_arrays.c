// Work-items share the copies of a large reduction, and update them atomically, even in a helper.
// They cannot do so if a partial result is stored twice, or if the operation has no atomic form.
// RUN: oclcc --emit=opencl-c -DMARK=OCL_SUM -DUPDATE='*bin += 2' %s
// CONTROL: oclcc --emit=opencl-c -DMARK=OCL_SUM -DUPDATE='int t = *bin; *bin = ++t; *bin = ++t' %s
// CONTROL: oclcc --emit=opencl-c -DMARK=OCL_PRODUCT -DUPDATE='*bin *= 3' %s
#include <oclkit/kernel.h>

static void update(int *bin) { UPDATE; }

// CHECK: atomic_add({{.*}}__global
OCL_KERNEL void histogram(ocl_index i, int n, const int *key, MARK int bins[n]) { update(&bins[key[i]]); }

// A member that the kernel only reads through is loaded as a `const restrict` parameter is.
// REQUIRES: cuda
// RUN: oclcc --emit=ptx -DALSO= %s
// A pointer from memory could lead to the same buffer.
// CONTROL: oclcc --emit=ptx -DALSO=', (*f.more)[i] = 0' %s
#include <oclkit/kernel.h>

struct Fields {
  double *from, *to, **more;
};

// CHECK: .entry oclkit_kernel_halve_fast
// CHECK: ld.global.nc.{{[fb]}}64
// CHECK: ld.global.nc.{{[fb]}}64
// CHECK: st.global
OCL_KERNEL void halve(ocl_index i, struct Fields f) {
  f.to[2 * i] = f.from[i] / 2, f.to[2 * i + 1] = f.from[i + 1] ALSO;
}

// In a large kernel, a helper that is called from many places stays a function, although it is `always_inline`. A short
// one is inlined, and a long one stays apart from its only caller. Small kernels and numeric ones are left as they are.
// RUN: oclcc --emit=opencl-c -Rpass=compact -DT=unsigned -DMANY=TIMES256 %s
// CONTROL: oclcc --emit=opencl-c -Rpass=compact -DT=unsigned -DMANY=TIMES256 -fno-compact %s
// CONTROL: oclcc --emit=opencl-c -Rpass=compact -DT=unsigned -DMANY=TIMES16 %s
// CONTROL: oclcc --emit=opencl-c -Rpass=compact -DT=float -DMANY=TIMES256 %s
// NOWHERE: oclkit_c_step
// NOWHERE: {{__kernel.*fast}}
#include <oclkit/kernel.h>

#define TIMES4(x) x, x, x, x
#define TIMES16(x) TIMES4(x), TIMES4(x), TIMES4(x), TIMES4(x)
#define TIMES256(x) TIMES16((TIMES16(x)))

static T step(T x, T y) { return x * x + y; }
static inline __attribute__((always_inline)) T mix(T x, T y) { return TIMES16(x = step(x, y)), x; }
static T rounds(T x, T y) { return MANY(x = mix(x, y)), x; }

// CHECK: remark: 'hash' is compacted
// CHECK: #define OCLKIT_COMPACT __attribute__((noinline))
// CHECK: static OCLKIT_COMPACT uint oclkit_c_mix
// CHECK: static __attribute__((noinline, optnone)) uint oclkit_c_rounds
// CHECK: #else
// CHECK-NEXT: static __attribute__((noinline)) uint oclkit_c_rounds
// CHECK: __kernel void oclkit_kernel_hash(
OCL_KERNEL void hash(ocl_index i, T y, T *x) { x[i] = rounds(x[i], y); }

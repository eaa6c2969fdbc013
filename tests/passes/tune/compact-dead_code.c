// A large kernel is not compacted if that would keep code which some device lacks, and which inlining removes.
// RUN: oclcc --emit=opencl-c -Rpass-missed=compact -DRARE='!fopen("a", "r")' %s
// RUN: oclcc --emit=opencl-c -Rpass-missed=compact -DRARE='x * 0.1' %s
// CONTROL: oclcc --emit=opencl-c -Rpass-missed=compact -DRARE='x / 3' %s
#include <oclkit/kernel.h>
#include <stdio.h>

#define TIMES4(x) x, x, x, x
#define TIMES16(x) TIMES4(x), TIMES4(x), TIMES4(x), TIMES4(x)

static inline __attribute__((always_inline)) unsigned mix(unsigned x, unsigned y, int mode) {
  if (mode == 2) x = RARE;
  return TIMES16(x = x * x + y), x;
}

// CHECK: remark: 'hash' is not compacted: only inlining rids 'hash' of code that a device may lack
// CHECK: __kernel void oclkit_kernel_hash(
OCL_KERNEL void hash(unsigned y, unsigned *result) {
  unsigned x = *result;
  TIMES16((TIMES4((x = mix(x, y, 1), x = mix(x, y, 3), x = mix(x, y, 0)))));
  *result = x;
}

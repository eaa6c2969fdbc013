// A large kernel's loops stay rolled, and its misaligned loads take no branch. A small kernel beside it keeps a helper
// that they share inlined.
// REQUIRES: cuda
// RUN: oclcc --emit=ptx %s
// CONTROL: oclcc --emit=ptx -fno-compact %s
// NOWHERE: ld.u8
// NOWHERE: ld.global.u8
#include <oclkit/kernel.h>
#include <string.h>

#define TIMES4(x) x, x, x, x
#define TIMES16(x) TIMES4(x), TIMES4(x), TIMES4(x), TIMES4(x)

static unsigned shared(unsigned x, unsigned y) { return TIMES16(x = x * x + y), x; }
static inline __attribute__((always_inline)) unsigned mix(unsigned x, unsigned y) { return TIMES16(x = x * x ^ y), x; }

// CHECK-LABEL: .entry oclkit_kernel_large(
// CHECK: .pragma "nounroll"
// CHECK: shr.u64
// CHECK: call
OCL_KERNEL void large(int count, const char *bytes, unsigned *result) {
  unsigned x = 0, word;
  for (int k = 0; k < count; k++) x = 31 * x + *(const unsigned *)memcpy(&word, bytes + k, sizeof word);
  TIMES16((TIMES16(x = mix(x, count))));
  *result = shared(x, count);
}

// CHECK-LABEL: .entry oclkit_kernel_small(
// CHECK-NOT: call
// CHECK: ret;
OCL_KERNEL void small(unsigned y, unsigned *x) { *x = shared(*x, y); }

// A GPU has no atomics on private memory, so an atomic tests a pointer that may lead there.
// REQUIRES: cuda
// RUN: oclcc --emit=ptx -DOTHER=own %s
// CONTROL: oclcc --emit=ptx -DOTHER=y %s
#include <oclkit/kernel.h>

// CHECK: isspacep.local
OCL_KERNEL void count(int which, int *y) {
  int own[2] = {0, 0};
  __atomic_fetch_add(which ? y + 1 : OTHER, 1, __ATOMIC_RELAXED);
  y[2] = own[which & 1];
}

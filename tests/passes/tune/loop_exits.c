// The two tests of a short loop become one. The first then also runs after the last round, so it must not divide.
// RUN: oclcc --emit=opencl-c -DOPERATOR='*' %s
// CONTROL: oclcc --emit=opencl-c -DOPERATOR=/ %s
// CONTROL: oclcc --emit=opencl-c -DOPERATOR='*' -O0 %s
#include <oclkit/kernel.h>

// CHECK: for (;;) {
// CHECK-NOT: goto
// CHECK: if ({{.*}}goto
// CHECK-NOT: goto
// CHECK: {{^  }$}}
OCL_KERNEL void escape(int limit, int c, int *x, int *steps) {
  int z = *x, step = 0;
  for (; step < limit; step++) {
    int next = step OPERATOR z;
    if (next > 1000) break;
    z = next + c;
  }
  *steps = step;
}

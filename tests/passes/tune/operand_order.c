// RUN: oclcc --images=native --emit=llvm -DLAST='x[i].c + v[i].c * dt' %s
// CONTROL: oclcc --images=native --emit=llvm -DLAST='x[i].c - v[i].c * dt' %s
#include <oclkit/kernel.h>

struct Triple {
  float a, b, c;
};

// CHECK: fadd <24 x float>
OCL_KERNEL void push(ocl_index i, float dt, const struct Triple *v, struct Triple *x) {
  const float first = x[i].a;
  const struct Triple moved = {first + v[i].a * dt, v[i].b * dt + x[i].b, LAST};
  x[i] = moved;
}

// The shape of work-group that the manifest prefers for each kind of kernel.
// RUN: oclcc --images=portable %s -o k.o && strings k.o
// CONTROL: oclcc --images=native %s -o k.o && strings k.o
// NOWHERE: "preferred_group":[{{[0-9]}}
#include <oclkit/kernel.h>

// CHECK: "name":"a_diverges"
// CHECK: "preferred_group":[16,16,1]
OCL_KERNEL void a_diverges(ocl_index i, ocl_index j, int n, int *y) {
  int steps = 0;
  for (long z = i + j; z > 1; z /= 3) steps++;
  y[j * n + i] = steps;
}

// CHECK: "name":"b_gathers"
// CHECK: "preferred_group":[1024,1,1]
OCL_KERNEL void b_gathers(ocl_index i, const int *start, const int *column, const float *x, float *y) {
  for (int k = start[i]; k < start[i + 1]; k++) y[i] += x[column[k]];
}

// CHECK: "name":"c_loops"
// CHECK: "preferred_group":[128,1,1]
OCL_KERNEL void c_loops(ocl_index i, int n, const float *x, float *y) {
  for (int k = 0; k < n; k++) y[i] += x[k];
}

// The runtime chooses for a short kernel.
// CHECK: "name":"d_copies"
OCL_KERNEL void d_copies(ocl_index i, const float *x, float *y) { y[i] = x[i]; }

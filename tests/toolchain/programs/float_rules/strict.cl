#pragma OPENCL FP_CONTRACT OFF
#include "shared.h"

float fused_residue(float a, float b);

void strict_opencl(__global const float *x, __global float *y) {
  y[0] = x[0] != x[0];
  y[1] = (x[1] + x[2]) - x[2];
  y[2] = x[3] * 2;
  y[3] = shared_residue(x[4], x[5]);
  y[4] = x[6] * 0.1 - x[6] * 0.1f;
  y[5] = fused_residue(x[1], x[1]);
}

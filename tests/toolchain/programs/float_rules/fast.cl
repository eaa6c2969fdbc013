/* Compiled with every option that changes results. */
void strict_all(__global const float *x, __global float *y);
void strict_opencl(__global const float *x, __global float *y);

__kernel void fast_wrapper(__global const float *x, __global float *y) {
  strict_all(x, y);
  y[5] = sizeof 0.1 + sizeof M_PI + sizeof 0x1p3 + sizeof 0x1e;
}

__kernel void fast_caller(__global const float *x, __global float *y) { strict_opencl(x, y); }

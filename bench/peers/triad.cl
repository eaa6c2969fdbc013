#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void triad_peer(double scalar, global const double *restrict b, global const double *restrict c,
                       global double *restrict a) {
  int i = get_global_id(0);
  a[i] = b[i] + scalar * c[i];
}

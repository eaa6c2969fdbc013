#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void spmv_peer(global const int *restrict start, global const int *restrict column,
                      global const double *restrict value, global const double *restrict x, global double *restrict y) {
  int row = get_global_id(0);
  double sum = 0;
  for (int k = start[row], end = start[row + 1]; k < end; k++) sum += value[k] * x[column[k]];
  y[row] = sum;
}

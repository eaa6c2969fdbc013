// The product of two n by n matrices, one element for each work-item.
__kernel void multiply(__global const float *a, __global const float *b, __global float *c, int n) {
  int row = get_global_id(0) / n, column = get_global_id(0) % n;
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

// The diagonal of the square of an n by n matrix.
__kernel void diagonal(__global const int *a, __global int *d, int n) {
  int i = get_global_id(0), sum = 0;
  if (i >= n) return;
  for (int k = 0; k < n; k++) sum += a[i * n + k] * a[k * n + i];
  d[i] = sum;
}

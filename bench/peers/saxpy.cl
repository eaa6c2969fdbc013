kernel void saxpy_peer(float a, global const float *restrict x, global float *restrict y) {
  int i = get_global_id(0);
  y[i] += a * x[i];
}

kernel void stencil_peer(int n, float alpha, global const float *restrict u, global float *restrict next) {
  int x = get_global_id(0);
  int y = get_global_id(1);
  int z = get_global_id(2);
  if (x < 1 || x > n - 2 || y < 1 || y > n - 2 || z < 1 || z > n - 2) return;
  int i = (z * n + y) * n + x;
  float around = u[i - 1] + u[i + 1] + u[i - n] + u[i + n] + u[i - n * n] + u[i + n * n];
  next[i] = u[i] + alpha * (around - 6 * u[i]);
}

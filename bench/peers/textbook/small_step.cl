kernel void small_step_peer(int n, float alpha, global const float *restrict u, global float *restrict next) {
  int x = get_global_id(0);
  int y = get_global_id(1);
  if (x < 1 || x > n - 2 || y < 1 || y > n - 2) return;
  int i = y * n + x;
  next[i] = u[i] + alpha * (u[i - 1] + u[i + 1] + u[i - n] + u[i + n] - 4 * u[i]);
}

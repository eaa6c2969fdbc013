kernel void mandelbrot_peer(int n, float pixel, int limit, global int *restrict steps) {
  int x = get_global_id(0);
  int y = get_global_id(1);
  float cr = -2.0f + x * pixel, ci = -1.25f + y * pixel;
  float zr = 0, zi = 0;
  int count = 0;
  while (count < limit && zr * zr + zi * zi <= 4) {
    float next = zr * zr - zi * zi + cr;
    zi = 2 * zr * zi + ci;
    zr = next;
    count++;
  }
  steps[y * n + x] = count;
}

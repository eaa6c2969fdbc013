/* How many steps each point of a square image takes to escape. */
#include <oclkit/kernel.h>

OCL_KERNEL void mandelbrot(ocl_index x, ocl_index y, int n, float pixel, int limit, int *steps) {
  float cr = -2.0f + x * pixel, ci = -1.25f + y * pixel;
  float zr = 0, zi = 0;
  int step = 0;
  while (step < limit && zr * zr + zi * zi <= 4) {
    float next = zr * zr - zi * zi + cr;
    zi = 2 * zr * zi + ci;
    zr = next;
    step++;
  }
  steps[y * n + x] = step;
}

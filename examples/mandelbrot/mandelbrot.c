#include "mandelbrot.h"

static int escape_time(float c_re, float c_im, int limit) {
  float re = 0, im = 0;
  int steps = 0;
  while (steps < limit && re * re + im * im <= 4) {
    const float next_re = re * re - im * im + c_re;
    im = 2 * re * im + c_im;
    re = next_re;
    ++steps;
  }
  return steps;
}

OCL_KERNEL void mandelbrot(ocl_index x, ocl_index y, struct view view, int *steps) {
  const float re = view.left + (float)x * view.pixel, im = view.top - (float)y * view.pixel;
  steps[y * view.width + x] = escape_time(re, im, view.limit);
}

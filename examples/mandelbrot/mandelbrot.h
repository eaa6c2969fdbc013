#ifndef MANDELBROT_H
#define MANDELBROT_H

#include <oclkit/kernel.h>

#ifdef __cplusplus
extern "C" {
#endif

struct view {
  float left, top, pixel; /* the top left corner, and the size of a pixel, in the complex plane */
  int width, height, limit;
};

void mandelbrot(ocl_index x, ocl_index y, struct view view, int *steps);

#ifdef __cplusplus
}
#endif

#endif

/* The workloads' own C under OpenMP loops.
   `simd` makes the promise that an entry makes: that the indices are independent. */
#include "loops.h"

#include <oclkit/kernel.h>

#undef OCL_KERNEL
#define OCL_KERNEL static inline __attribute__((always_inline))

#include "../workloads/black_scholes.c"
#include "../workloads/dot.c"
#include "../workloads/histogram.c"
#include "../workloads/mandelbrot.c"
#include "../workloads/monte_carlo.c"
#include "../workloads/nbody.c"
#include "../workloads/saxpy.c"
#include "../workloads/spmv.c"
#include "../workloads/stencil.c"
#include "../workloads/triad.c"

void triad_loop(ocl_index size, void *const *arguments) {
  double scalar = SCALAR(double, 0), *b = arguments[1], *c = arguments[2], *a = arguments[3];
#pragma omp parallel for simd
  for (ocl_index i = 0; i < size; i++) triad(i, scalar, b, c, a);
}

void stencil_loop(ocl_index size, void *const *arguments) {
  int n = SCALAR(int, 0);
  float alpha = SCALAR(float, 1);
  void *u = arguments[2], *next = arguments[3];
#pragma omp parallel for collapse(2)
  for (ocl_index z = 1; z < size - 1; z++)
    for (ocl_index y = 1; y < size - 1; y++)
#pragma omp simd
      for (ocl_index x = 1; x < size - 1; x++) stencil(x, y, z, n, alpha, u, next);
}

void nbody_loop(ocl_index size, void *const *arguments) {
  int n = SCALAR(int, 0);
  float softening = SCALAR(float, 1);
  void *bodies = arguments[2], *acceleration = arguments[3];
#pragma omp parallel for simd
  for (ocl_index i = 0; i < size; i++) nbody(i, n, softening, bodies, acceleration);
}

void black_scholes_loop(ocl_index size, void *const *arguments) {
  float rate = SCALAR(float, 0), volatility = SCALAR(float, 1);
  float *price = arguments[2], *strike = arguments[3], *years = arguments[4], *call = arguments[5], *put = arguments[6];
#pragma omp parallel for simd
  for (ocl_index i = 0; i < size; i++) black_scholes(i, rate, volatility, price, strike, years, call, put);
}

void mandelbrot_loop(ocl_index size, void *const *arguments) {
  int n = SCALAR(int, 0), limit = SCALAR(int, 2), *steps = arguments[3];
  float pixel = SCALAR(float, 1);
#pragma omp parallel for schedule(dynamic)
  for (ocl_index y = 0; y < size; y++)
#pragma omp simd
    for (ocl_index x = 0; x < size; x++) mandelbrot(x, y, n, pixel, limit, steps);
}

void spmv_loop(ocl_index size, void *const *arguments) {
  int *start = arguments[0], *column = arguments[1];
  double *value = arguments[2], *x = arguments[3], *y = arguments[4];
#pragma omp parallel for simd
  for (ocl_index row = 0; row < size; row++) spmv(row, start, column, value, x, y);
}

void monte_carlo_loop(ocl_index size, void *const *arguments) {
  unsigned seed = SCALAR(unsigned, 0);
  int draws = SCALAR(int, 1), *hits = arguments[2];
#pragma omp parallel for simd
  for (ocl_index i = 0; i < size; i++) monte_carlo(i, seed, draws, hits);
}

void histogram_loop(ocl_index size, void *const *arguments) {
  float *samples = arguments[0];
  int *bins = arguments[1];
#pragma omp parallel for reduction(+ : bins[ : 256])
  for (ocl_index i = 0; i < size; i++) histogram(i, samples, bins);
}

void saxpy_loop(ocl_index size, void *const *arguments) {
  float a = SCALAR(float, 0), *x = arguments[1], *y = arguments[2];
#pragma omp parallel for simd
  for (ocl_index i = 0; i < size; i++) saxpy(i, a, x, y);
}

void dot_loop(ocl_index size, void *const *arguments) {
  double *x = arguments[0], *y = arguments[1], *result = arguments[2], total = 0;
#pragma omp parallel for simd reduction(+ : total)
  for (ocl_index i = 0; i < size; i++) dot(i, x, y, &total);
  *result += total;
}

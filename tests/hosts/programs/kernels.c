/* One kernel for each way in which an argument crosses. */
#include "particle.h"

#include <oclkit/kernel.h>

#include <assert.h>
#include <complex.h>
#include <stdbool.h>
#include <stdint.h>

struct flags {
  unsigned low : 3;
  int high : 7;
  union {
    float real;
    uint32_t bits;
  };
};

OCL_EXPORT double gain;
OCL_EXPORT int table[2][3];
OCL_EXPORT struct particle origin;
OCL_EXPORT struct flags flags;

OCL_KERNEL void saxpy(ocl_index i, float a, const float *x, float *y) { y[i] += a * x[i]; }

OCL_KERNEL void label(ocl_index x, ocl_index y, int nx, int ny, int grid[ny][nx]) {
  grid[y][x] = (int)(100 * y + x + 1);
}

OCL_KERNEL void count(ocl_index x, ocl_index y, ocl_index z, OCL_SUM int64_t *total) { *total += x + 10 * y + 100 * z; }

OCL_KERNEL void survey(ocl_index i, const double *x, OCL_MAX double *peak, OCL_SUM int bins[4]) {
  if (gain * x[i] > *peak) *peak = gain * x[i];
  bins[i % 4] += table[1][2];
}

OCL_KERNEL void push(ocl_index i, struct particle *all, struct vec step) {
  all[i].at.x += step.x;
  all[i].at.y += step.y;
  all[i].mass += origin.mass;
  all[i].tags[2] = (short)i;
}

/* Fortran cannot tell the first two names apart, and its stubs use the third themselves. */
OCL_KERNEL void mix(int8_t n, uint64_t N, bool size, double complex z, double *out, const float *maybe) {
  out[0] = n;
  out[1] = (double)(N >> 60);
  out[2] = size ? cimag(z) : creal(z);
  out[3] = maybe ? *maybe : -1;
}

OCL_KERNEL void step_flags(void) {
  flags.low += 1;
  flags.high -= 1;
  flags.bits ^= 1u << 31;
}

OCL_KERNEL void require(int condition) { assert(condition); }

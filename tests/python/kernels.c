#include <assert.h>
#include <complex.h>
#include <oclkit/kernel.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
  float x, y;
  char tag[3];
  double mass;
} Body;

OCL_EXPORT float gain = 2;
OCL_EXPORT int table[2][3];
OCL_EXPORT Body origin;

OCL_KERNEL void saxpy(ocl_index i, float a, const float *x, float *y) { y[i] += a * x[i]; }
OCL_KERNEL void both(ocl_index i, int *first, int *second) { first[i] += 1, second[i] += 10; }
OCL_KERNEL void number(ocl_index x, ocl_index y, int ny, int nx, int grid[ny][nx]) { grid[y][x] = 100 * y + x; }
OCL_KERNEL void shift(ocl_index i, Body by, Body *bodies) { bodies[i].x += by.x, bodies[i].mass *= by.mass; }
OCL_KERNEL void total(ocl_index i, const double *x, OCL_SUM double *sum, OCL_SUM int bins[2]) {
  *sum += x[i], bins[i % 2]++;
}
OCL_KERNEL void look_up(ocl_index i, float *out) { out[i] = gain * (float)table[1][i] + origin.y; }
OCL_KERNEL void scalars(bool truth, uint8_t small, uint64_t large, float complex z, double *lambda) {
  lambda[0] = truth, lambda[1] = small, lambda[2] = (double)large, lambda[3] = cimagf(z);
}
OCL_KERNEL void where(const float *x, uint64_t *address) { *address = (uintptr_t)x; }
OCL_KERNEL void greet(int number) { printf("héllo %d\n", number); }
OCL_KERNEL void doubt(ocl_index i, int *x) { assert(x[i] == 0); }
OCL_KERNEL void spin(volatile int *flag) {
  while (*flag == 0) continue;
}

OCL_EXPORT const float *samples;
OCL_KERNEL void sample(ocl_index i, float *out) { out[i] = samples ? samples[i] : -1; }
OCL_KERNEL void extremes(ocl_index i, const float *x, OCL_MIN float *low, OCL_MAX float *high) {
  if (x[i] < *low) *low = x[i];
  if (x[i] > *high) *high = x[i];
}
struct Block {
  float m[2][3];
};
OCL_KERNEL void corner(struct Block *blocks) { blocks->m[1][0] = 1; }
OCL_KERNEL void diagonal(ocl_index i, float **rows, float *out) { out[i] = rows[i][i]; }

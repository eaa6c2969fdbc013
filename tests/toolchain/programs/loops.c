#include "loops.h"

#include <complex.h>
#include <math.h>

#define REDUCE(type, name)                                                                                             \
  *name##_sum += (type)x[i];                                                                                           \
  if ((type)x[i] < *name##_min) *name##_min = (type)x[i];                                                              \
  *name##_max = (type)x[i] > *name##_max ? (type)x[i] : *name##_max;

OCL_KERNEL void every_type(ocl_index i, const int *x EACH_TYPE(REDUCTIONS)) { EACH_TYPE(REDUCE) }

static void count(int *bins, int value) { bins[value & 63]++; }

OCL_KERNEL void histogram(ocl_index i, const int *x, OCL_SUM int bins[64], OCL_MIN float lows[2][3], OCL_MAX bool *any,
                          OCL_MIN bool *all) {
  count(bins, x[i]);
  lows[i % 2][i % 3] = fminf(lows[i % 2][i % 3], (float)x[i]);
  *any |= x[i] == 7;
  *all &= x[i] != 7;
}

OCL_KERNEL void wide_sums(ocl_index i, OCL_SUM __int128 *big, OCL_SUM double complex *z) {
  *big += (__int128)i << 62;
  *z += i + 2 * I;
}

OCL_KERNEL void harmonic(ocl_index i, OCL_SUM float *total) { *total += 1.0f / (float)(i + 1); }

OCL_KERNEL void normalise(ocl_index i, const float *total, float *x) { x[i] /= *total; }

OCL_KERNEL void once(int n, OCL_SUM int *total) { *total += n; }

OCL_KERNEL void index_sums(ocl_index x, ocl_index y, ocl_index z, OCL_SUM long sums[4], OCL_MIN long *low) {
  sums[0] += 1;
  sums[1] += x;
  sums[2] += y;
  sums[3] += z;
  if (x < *low) *low = x;
}

OCL_KERNEL void mark(ocl_index i, long first, long *out) { out[i - first] += i; }

OCL_KERNEL void mark_box(ocl_index x, ocl_index y, ocl_index z, int box[5][7][9]) {
  box[z + 2][y + 3][x + 4] += 1000 + 100 * z + 10 * y + x;
}

OCL_KERNEL void mark_plane(ocl_index x, ocl_index y, int nx, int *out) { out[y * nx + x] += 1 + x + 3 * y; }

OCL_KERNEL void mark_with_libm(ocl_index x, ocl_index y, int nx, double *out) {
  out[y * nx + x] += 1 + fmod(x + 3 * y, 1000);
}

OCL_KERNEL void mark_volume(ocl_index x, ocl_index y, ocl_index z, int nx, int ny, int *out) {
  out[(z * ny + y) * nx + x] += 1 + x + 3 * y + 7 * z;
}

OCL_EXPORT double dx = 0.25;
OCL_EXPORT settings current;
OCL_EXPORT int table[2][3] = {{1, 2, 3}, {4, 5, 6}};
OCL_EXPORT int never_used = 3;
long launches; /* by --export= */

OCL_KERNEL void energy(ocl_index x, ocl_index y, int n, const double u[n][n], OCL_SUM double *total,
                       OCL_MAX double *peak) {
  double slope = (u[y][x + 1] - u[y][x - 1]) / (2 * dx);
  *total += slope * slope;
  if (slope > *peak) *peak = slope;
}

static double weigh(const settings *s, ocl_index i) {
  return s->tag + s->weight * s->shifts[i % 3] + s->origin.x - s->origin.y + s->flag * s->level;
}

OCL_KERNEL void from_exports(ocl_index i, double *out) { out[i] = weigh(&current, i) * dx + table[i % 2][i % 3]; }

OCL_KERNEL void count_launch(void) {
  launches++;
  table[1][2] *= 2;
}

OCL_KERNEL void by_value(ocl_index i, settings s, triple t, bool on, char c, size_t n, enum direction d, double *out) {
  /* Each index has its own copy. */
  s.weight += i;
  t.z += i;
  out[i] = weigh(&s, i) + t.x * t.y * t.z + on + c + (double)(n >> 30) * d;
}

OCL_KERNEL void halo(ocl_index x, ocl_index y, int nx, int ny, float u[ny + 2][nx + 2], const float v[][3]) {
  u[y + 1][x + 1] = v[y][x % 3];
}

OCL_KERNEL void shift(ocl_index i, const int *from, int *to) {
  to[2 * i] = 5;
  to[2 * i + 1] = from[2 * i];
}

OCL_KERNEL void strict(ocl_index i, const float *x, float *single, double *twice) {
  single[i] = sqrtf(x[i]) * x[i] + 1 / (x[i] + 3);
  twice[i] = sqrt(x[i]) * x[i] + 1.0 / (x[i] + 3);
}

/* By --entry=untouched:2. */
void untouched(int x, unsigned short y, int width, int *out) { out[y * width + x] = 10 * y + x; }

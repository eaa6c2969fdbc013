/* Kernels whose accesses to y follow from the range and the arguments. */
#include <assert.h>
#include <math.h>
#include <oclkit/kernel.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  int first, second;
} pair;

OCL_KERNEL void plain(ocl_index i, int *y) { y[i] = 1; }
OCL_KERNEL void each_arm(ocl_index i, const int *x, int *y) {
  if (x[0] > 0)
    y[i] = 1;
  else if (x[0] < 0)
    y[i] = x[1];
  else
    y[i] = 3;
}
OCL_KERNEL void checked_first(ocl_index i, const int *x, int *y) {
  assert(x[0] >= 0);
  y[i] = 1;
}
OCL_KERNEL void drawn(ocl_index i, int *y) {
  unsigned seed = i;
  y[i] = rand_r(&seed) % 2;
}
OCL_KERNEL void declared(ocl_index i, int n, int y[n]) { y[i] = 1; }
OCL_KERNEL void shifted(ocl_index i, int by, int *y) { y[i + by] = 1; }
OCL_KERNEL void backwards(ocl_index i, long n, int *y) { y[n - 1 - i] = 1; }
OCL_KERNEL void rows(ocl_index i, ocl_index j, int nx, int *y) { y[j * nx + i] = 1; }
OCL_KERNEL void planes(ocl_index i, ocl_index j, ocl_index k, int nx, int ny, int (*y)[ny][nx]) { y[k][j][i] = 1; }
OCL_KERNEL void below(ocl_index i, int n, int *y) {
  if (i < n) y[i] = 1;
}
OCL_KERNEL void flat(ocl_index i, ocl_index j, unsigned nx, size_t n, int *y) {
  const unsigned at = j * nx + i;
  if (at >= n) return;
  y[at] = 1;
}
OCL_KERNEL void interior(ocl_index i, ocl_index j, pair size, const int *y, int *out) {
  if (i == 0 || j == 0 || i >= size.first - 1 || j >= size.second - 1) return;
  out[j * size.first + i] = y[(j - 1) * size.first + i] + y[(j + 1) * size.first + i];
}
OCL_KERNEL void edges(ocl_index i, int n, int *y) {
  const _Bool is_edge = i < 2 || (i > n - 3 && i < n);
  if (is_edge) y[i] = 1;
}
OCL_KERNEL void colours(ocl_index i, ocl_index j, int nx, int colour, int *y) {
  if ((i + j) % 2 == colour) y[j * nx + i] = 1;
}
OCL_KERNEL void cases(ocl_index i, int mode, int *y) {
  switch (mode) {
  case 1: y[2 * i] = 1; break;
  case 5: y[3 * i] = 1; break;
  default: y[i] = 1;
  }
}
OCL_KERNEL void members(ocl_index i, int y[][2]) { ((pair *)y)[i].second = 1; }

__attribute__((noinline)) static long cell(pair size, long i, long j) { return j * size.first + i; }
__attribute__((noinline)) void put(int *where, int value) { *where = value; }
OCL_KERNEL void helped(ocl_index i, ocl_index j, pair size, int *y) { put(y + cell(size, i, j), sqrtf(i)); }

OCL_KERNEL void looped(ocl_index i, int n, int *y) {
  for (int k = 0; k < n; ++k) y[i * n + k] = 1;
}
OCL_KERNEL void stepped(ocl_index i, int n, int *y) {
  for (int k = n; k >= 3; k -= 3) y[i * n + k] = 1;
}
OCL_KERNEL void walked(ocl_index i, int n, int *y) {
  for (int *p = y + i * n; p < y + (i + 1) * n; ++p) *p = 1;
}
OCL_KERNEL void strided(ocl_index i, size_t n, size_t stride, int *y) {
  for (size_t k = i; k <= n; k += stride) y[k] = 1;
}
OCL_KERNEL void triangle(ocl_index i, const int *y, int *out) {
  for (int k = 0; k <= i; ++k) out[i] += y[i - k];
}
OCL_KERNEL void window(ocl_index i, int n, int radius, const int *y, int *out) {
  int total = 0;
  for (int a = -radius; a <= radius; ++a)
    for (int b = 0; b < 2; ++b) {
      if (i + a < 0 || i + a >= n) continue;
      total += y[2 * (i + a) + b];
    }
  out[i] = total;
}
OCL_KERNEL void filled(ocl_index i, int n, int *y) { memset(y + i * n, 0, n * sizeof *y); }
OCL_KERNEL void copied(ocl_index i, int n, const int *y, int *out) { memcpy(out + i * n, y + i * n, n * sizeof *y); }
OCL_KERNEL void counted(ocl_index i, atomic_int *y) { atomic_fetch_add(y + i / 4, 1); }
OCL_KERNEL void periodic(ocl_index i, int n, const int *y, int *out) { out[i] = y[(i + 1) % n] + y[i ? i - 1 : n - 1]; }
OCL_KERNEL void clamped(ocl_index i, int n, const int *y, int *out) { out[i] = y[i + 1 < n ? i + 1 : n - 1]; }
OCL_KERNEL void wrapped(ocl_index i, const int *y, int *out) { out[i] = y[(unsigned char)(i + 200)]; }
OCL_KERNEL void chosen(ocl_index i, int first, int *y, int *other) { (first ? y : other)[i] = 1; }
OCL_KERNEL void optional(ocl_index i, int *y, int *other) { (other ? other : y)[i] = 1; }
OCL_KERNEL void summed(ocl_index i, const int *y, OCL_SUM long *total) { *total += y[i]; }
OCL_KERNEL void after_data(ocl_index i, int *x, int *y) {
  while (x[i] > 0) x[i] /= 2;
  if (x[i] < 0) printf("negative\n");
  y[i] = 1;
}
OCL_KERNEL void either_way(ocl_index i, int n, const int *x, int *y) {
  if (x[i] > 0 || i < n) y[i] = 1;
}

/* In these, data decides whether the access happens. */
OCL_KERNEL void masked(ocl_index i, const int *x, int *y) {
  if (x[i]) y[i] = 1;
}
OCL_KERNEL void stopped(ocl_index i, int n, const int *x, int *y) {
  for (int k = 0; k < n; ++k) {
    if (x[k]) break;
    y[k + i] = 1;
  }
}
OCL_KERNEL void overwritten(ocl_index i, pair size, const int *x, int *y) {
  if (!x[i]) size.first = 0;
  y[size.first] = 1;
}
static void require(int condition) {
  if (!condition) exit(4);
}
OCL_KERNEL void exits(ocl_index i, const int *x, int *y) {
  require(x[i]);
  y[i] = 1;
}
OCL_KERNEL void asserts(ocl_index i, int n, int *y) {
  assert(i < n);
  y[i] = 1;
}

/* Each kernel reaches element x[0] of something with 8 elements, in a way that no launch can foresee. */
#include <oclkit/kernel.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  int *data;
} view;
static int table[8];

__attribute__((noinline)) static int *element(int *start, int n) {
  return n > 0 ? element(start + 1, n - 1) : start + n;
}
__attribute__((noinline)) static void through_view(const view *v, int n) { v->data[n] = 1; } // view
static void set(int *where) { *where = 1; }                                                  // indirect
static void (*volatile setter)(int *) = set;

OCL_KERNEL void gather(ocl_index i, const int *x, const int *y, int *out) { out[i] = y[x[0]]; } // gather
OCL_KERNEL void recursive(ocl_index i, const int *x, int *y) { *element(y, x[0]) = 1; }         // recursive
OCL_KERNEL void indirect(ocl_index i, const int *x, int *y) { setter(y + x[0]); }
OCL_KERNEL void viewed(ocl_index i, const int *x, int *y) { through_view(&(view){y}, x[0]); }
OCL_KERNEL void moved(ocl_index i, const int *x, int *y) { memset(y + x[0], 0, sizeof *y); } // moved
OCL_KERNEL void binned(ocl_index i, const int *x, OCL_SUM int y[8]) { y[x[0]] += 1; }        // binned
OCL_KERNEL void local(ocl_index i, const int *x, int *out) {
  int work[8] = {0};
  setter(work + x[0]);
  *out = work[7];
}
OCL_KERNEL void global(ocl_index i, const int *x, int *out) { *out = table[x[0]]++; } // global
OCL_KERNEL void heap(ocl_index i, const int *x, int *out) {
  int *block = calloc(8, sizeof *block);
  *out = block[x[0]]; // heap
  free(block);
}

/* Pointers in variables and on the heap. */
#include "data.h"

#include <oclkit/kernel.h>
#include <stdlib.h>

OCL_EXPORT const double *weights;
OCL_EXPORT struct Span window;
OCL_EXPORT int *planes[2];
OCL_EXPORT struct Node *top;

OCL_KERNEL void weigh(ocl_index i, double *x) { x[i] *= weights[i]; }
OCL_KERNEL void bump_top(void) { top->key++; }
OCL_KERNEL void mark(ocl_index i) { window.data[i] = (int)window.size; }
OCL_KERNEL void add_planes(ocl_index i) { planes[0][i] += planes[1][i]; }
OCL_KERNEL void replace_plane(int *x) { planes[1] = x; }

OCL_KERNEL void grow(ocl_index i, struct Span *spans) {
  spans[i] = (struct Span){malloc(sizeof(int)), 1};
  *spans[i].data = (int)i + 5;
}

OCL_KERNEL void harvest(ocl_index i, const struct Span *spans, int *out) { out[i] = *spans[i].data; }

#include "data.h"

#include <oclkit/kernel.h>
#include <string.h>

OCL_KERNEL void multiply(ocl_index row, struct Matrix a, const double *x, double *y) {
  double sum = 0;
  for (int k = a.start[row]; k < a.start[row + 1]; k++) sum += a.value[k] * x[a.column[k]];
  y[row] = sum;
}

OCL_KERNEL void scale_rows(ocl_index column, ocl_index row, double by, double **rows) { rows[row][column] *= by + row; }

OCL_KERNEL void add_rows(ocl_index row, int columns, double *const *rows, OCL_SUM double *total) {
  for (int k = 0; k < columns; k++) *total += rows[row][k];
}

OCL_KERNEL void depth_of(ocl_index key, struct Tree tree, int *depths) {
  int depth = 0;
  const struct Node *node = tree.root;
  for (; node && node->key != key; node = node->child[key > node->key]) depth++;
  depths[key] = node ? depth : -1;
}

OCL_KERNEL void weigh_neighbours(ocl_index i, const struct Vertex *vertices, int *sums) {
  sums[i] = 0;
  for (int k = 0; k < vertices[i].degree; k++) sums[i] += vertices[i].neighbours[k]->weight;
}

OCL_KERNEL void add_fields(ocl_index i, struct Mesh mesh) { mesh.fields[0].data[i] += mesh.fields[1].data[i]; }

OCL_KERNEL void read_either(struct Mesh mesh, int is_pointer, int *out) {
  *out = is_pointer ? *mesh.either.pointer : (int)mesh.either.number;
}

/* The span may be `x` itself. */
OCL_KERNEL void through_both(ocl_index i, struct Span span, int *x, int *seen) {
  x[i] = 1;
  span.data[i] += 10;
  seen[i] = x[i];
}

/* The two spans may be the same. */
OCL_KERNEL void through_members(ocl_index i, struct Span a, struct Span b, int *seen) {
  const int before = a.data[i];
  b.data[i] = before + 1;
  seen[i] = a.data[i];
}

/* One pointer is the host's, and the other leads to the stack. */
static __attribute__((noinline)) int first_of(const struct Span *span) { return span->data[0]; }

OCL_KERNEL void mixes_spaces(ocl_index i, struct Span given, int *out) {
  int own[2] = {(int)i + 100, 0};
  struct Span spans[2] = {given, {own, 2}};
  out[i] = first_of(&spans[i % 2]);
  if (i % 3 == 0) given.data = own;
  out[i] += 1000 * first_of(&given);
}

OCL_KERNEL void copy_span(struct Span from, struct Span to) { memcpy(to.data, from.data, from.size * sizeof(int)); }

OCL_KERNEL void cut(ocl_index i, int size, int *whole, struct Span *spans) {
  spans[i] = (struct Span){whole + i * size, size};
}

OCL_KERNEL void add_spans(ocl_index i, const struct Span *spans, int *sums) {
  sums[i] = 0;
  for (long k = 0; k < spans[i].size; k++) sums[i] += spans[i].data[k];
}

/* The function of the reduction follows pointers too. */
static const struct Span no_span = {0, 0};
static void smaller(struct Span *into, const struct Span *from) {
  if (from->data && (!into->data || *from->data < *into->data)) *into = *from;
}

OCL_KERNEL void find_least(ocl_index i, int *x, OCL_REDUCE(smaller, no_span) struct Span *least) {
  smaller(least, &(struct Span){&x[i], 1});
}

OCL_KERNEL void increment(ocl_index i, int *x) { x[i]++; }

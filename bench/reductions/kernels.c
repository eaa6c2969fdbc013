#include <math.h>
#include <oclkit/kernel.h>

struct Best {
  float value;
  int where;
};
static const struct Best none = {INFINITY, -1};
static void better(struct Best *into, const struct Best *from) {
  if (from->value < into->value || (from->value == into->value && from->where < into->where)) *into = *from;
}

OCL_KERNEL void minimum(ocl_index i, const float *x, OCL_MIN float *least) {
  if (x[i] < *least) *least = x[i];
}

OCL_KERNEL void search(ocl_index i, const float *x, OCL_REDUCE(better, none) struct Best *best) {
  better(best, &(struct Best){x[i], (int)i});
}

OCL_KERNEL void count(ocl_index i, int n, const int *key, OCL_SUM int bins[n]) { bins[key[i]]++; }

OCL_KERNEL void count_atomically(ocl_index i, int n, const int *key, int bins[n]) {
#pragma omp atomic
  bins[key[i]]++;
}

OCL_KERNEL void weigh(ocl_index i, int n, const int *key, const float *x, OCL_SUM float bins[n]) {
  bins[key[i]] += x[i];
}

OCL_KERNEL void weigh_atomically(ocl_index i, int n, const int *key, const float *x, float bins[n]) {
#pragma omp atomic
  bins[key[i]] += x[i];
}

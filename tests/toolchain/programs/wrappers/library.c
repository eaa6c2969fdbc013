#include "shared.h"

#include <assert.h>
#include <oclkit/kernel.h>
#include <stdlib.h>

typedef float four_floats __attribute__((vector_size(16)));

int total(const int *values, int count) { return count == 0 ? 0 : values[0] + total(values + 1, count - 1); }

int plain_total(const int *values, int count) {
  int sum = 0;
  while (count--) sum += *values++;
  return sum;
}

void copy_ints(int *to, const int *from, int count) {
  for (int i = 0; i < count; ++i) to[i] = from[i];
}

const int *largest(const int *values, int count) {
  const int *best = values;
  for (int i = 1; i < count; ++i)
    if (values[i] > *best) best = values + i;
  return best;
}

summary summarise(const int *values, int count) {
  return (summary){count, (float)plain_total(values, count) / count, 'b'};
}

summary improve(summary s, summary *old) {
  *old = s;
  s.count = twice(s.count);
  s.grade--;
  return s;
}

four_floats blend(four_floats a, four_floats b, float t) { return a + (b - a) * t; }

long narrow(signed char a, unsigned char b, short c, unsigned short d, _Bool e) { return a + b + c + d + e; }

struct view {
  int *data;
  int count;
};

int view_total(struct view v) { return plain_total(v.data, v.count); }

OCL_EXPORT int offset;
static int calls;
static const int primes[] = {2, 3, 5, 7};

int next_call(void) { return ++calls; }

int shifted_prime(int i) {
  assert(i < WIDTH);
  return primes[i] + offset;
}

OCL_KERNEL void add_calls(int n) { calls += n; }

static int descending(const void *a, const void *b) { return *(const int *)b - *(const int *)a; }

void sort_down(int *values, int count) { qsort(values, count, sizeof *values, descending); }

#include "shared.h"

/* Other address spaces than first.cl gives them. */
int plain_total(const int *values, int count);
void sort_down(int *values, int count);
int shifted_prime(int i);
int next_call(void);

static int own(void);
static int through_own(void) { return own(); }
static int own(void) { return 20; }

static __constant int weights[2] = {300, 4000};

int second_helper(int n) {
  int parts[WIDTH] = {through_own(), weights[0], twice(n), thrice(n)};
  return plain_total(parts, WIDTH) + shifted_prime(lane_of_group());
}

static int count_call(void) { return next_call(); }

__kernel void counter(__global int *out) { *out = count_call(); }

__kernel void sorted_primes(int count, __global int *out) {
  int found[8];
  for (int i = 0; i < count; ++i) found[i] = shifted_prime(i);
  sort_down(found, count);
  for (int i = 0; i < count; ++i) out[i] = found[i];
}

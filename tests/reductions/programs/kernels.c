/* Reductions of each kind. gcc builds this file too, and a serial loop over each kernel is the reference. */
#include "types.h"

#include <oclkit/kernel.h>

#include <assert.h>
#include <complex.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

static const struct best none = {INFINITY, -1};
static void better(struct best *into, const struct best *from) {
  if (from->value < into->value || (from->value == into->value && from->where < into->where)) *into = *from;
}
static void larger(struct mixed *into, const struct mixed *from) {
  if (from->value > into->value || (from->value == into->value && from->where < into->where)) *into = *from;
}
static void pool(struct moments *into, const struct moments *from) {
  if (from->count == 0) return;
  const double count = into->count + from->count, step = from->mean - into->mean;
  into->squares += from->squares + step * step * into->count * from->count / count;
  into->mean += step * from->count / count;
  into->count = count;
}
static const struct box nothing = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
static void enclose(struct box *into, const struct box *from) {
  for (int d = 0; d < 3; ++d) {
    into->low[d] = fminf(into->low[d], from->low[d]);
    into->high[d] = fmaxf(into->high[d], from->high[d]);
  }
}
static void gcd(unsigned *into, const unsigned *from) {
  for (unsigned other = *from; other != 0;) {
    const unsigned rest = *into % other;
    *into = other;
    other = rest;
  }
}
static void insert(struct top *into, int value) {
  for (int k = 0; k < 40; ++k)
    if (value > into->largest[k]) {
      const int displaced = into->largest[k];
      into->largest[k] = value;
      value = displaced;
    }
}
static void join(struct top *into, const struct top *from) {
  for (int k = 0; k < 40; ++k) insert(into, from->largest[k]);
}

OCL_KERNEL void search(ocl_index i, const float *x, OCL_REDUCE(better, none) struct best *best,
                       OCL_REDUCE(larger, (struct mixed){-INFINITY, -1, 0}) struct mixed *worst) {
  better(best, &(struct best){x[i], (int)i});
  larger(worst, &(struct mixed){x[i], (int)i, (char)(i % 100)});
}

OCL_KERNEL void survey(ocl_index i, const float *x, OCL_REDUCE(pool, (struct moments){0}) struct moments *moments,
                       OCL_REDUCE(enclose, nothing) struct box *box, OCL_REDUCE(gcd, 0) unsigned *divisor,
                       OCL_REDUCE(better, none) struct best thirds[3], OCL_SUM int *count) {
  pool(moments, &(struct moments){1, x[i], 0});
  enclose(box, &(struct box){{x[i], -x[i], i}, {x[i], -x[i], i}});
  gcd(divisor, &(unsigned){42 * (i % 5 + 2)});
  better(&thirds[i % 3], &(struct best){x[i], (int)i});
  ++*count;
}

OCL_KERNEL void rank(ocl_index i, const int *key, OCL_REDUCE(join, (struct top){{0}}) struct top *top) {
  insert(top, key[i]);
}

OCL_EXPORT unsigned modulus;
static void multiply(unsigned *into, const unsigned *from) {
  assert(*into != 13);
  *into = (unsigned)((uint64_t)*into * *from % modulus);
}
OCL_KERNEL void power(ocl_index i, unsigned base, OCL_REDUCE(multiply, 1) unsigned *result) { multiply(result, &base); }

OCL_KERNEL void operators(ocl_index i, const int *key, OCL_PRODUCT unsigned *odd, OCL_PRODUCT double *scale,
                          OCL_PRODUCT float complex *turn, OCL_AND uint64_t *common, OCL_OR unsigned short *seen,
                          OCL_XOR int *hash, OCL_AND bool *all, OCL_OR bool *any, OCL_XOR bool *parity,
                          OCL_AND int *every, OCL_OR int *some) {
  *odd *= 2u * key[i] + 1;
  *scale *= i % 1000 == 7 ? 2 : i % 3000 == 8 ? -0.5 : 1;
  *turn *= key[i] % 3 == 0 ? I : 1;
  *common &= ~((uint64_t)1 << key[i] % 20 * 3);
  *seen |= 1 << key[i] % 5 * 3;
  *hash ^= key[i];
  *all = *all && key[i] >= 0;
  *any |= i == 777;
  *parity ^= key[i] % 2;
  *every = *every && i != 777;
  *some = *some || key[i] < 0;
}

static void deposit(double *bin, double weight) { *bin += weight; }

OCL_KERNEL void tally(ocl_index i, int n, const int *key, const float *x, OCL_SUM int counts[n], OCL_SUM float sums[n],
                      OCL_SUM double pairs[n][2], OCL_SUM int64_t *total) {
  const int bin = key[i] % n;
  counts[bin]++;
  sums[bin] += x[i];
  deposit(&pairs[bin][0], x[i]);
  pairs[bin][1] = pairs[bin][1] - (double)x[i] * x[i];
  *total += bin;
}

OCL_KERNEL void classify(ocl_index i, int n, const int *key, const float *x, OCL_MIN float low[n],
                         OCL_MAX double high[n], OCL_MIN int64_t first[n], OCL_AND unsigned char common[n],
                         OCL_XOR uint64_t hash[n], OCL_OR bool seen[n], OCL_SUM short counts[n],
                         OCL_SUM float complex waves[n]) {
  const int bin = key[i] % n;
  if (x[i] < low[bin]) low[bin] = x[i];
  high[bin] = fmax(high[bin], x[i]);
  if (i - 50 < first[bin]) first[bin] = i - 50;
  common[bin] &= key[i] >> 3 | 0x41;
  hash[bin] ^= key[i] * 0x9e3779b97f4a7c15;
  seen[bin] = true;
  counts[bin] -= 3;
  waves[bin] += 1 + i % 4 * I;
}

/* None of these can be updated atomically. */
OCL_KERNEL void spread(ocl_index x, ocl_index y, int n, const int *key, OCL_REDUCE(better, none) struct best best[n],
                       OCL_PRODUCT unsigned odd[n + 1], OCL_SUM int twice[20000]) {
  const int i = (int)(100 * y + x), bin = key[i] % n;
  better(&best[bin], &(struct best){key[i] % 7, i});
  odd[bin + 1] *= 2u * i + 1;
  int sum = twice[key[i] % 20000];
  twice[key[i] % 20000] = sum += 1;
  twice[key[i] % 20000] = sum + 2;
}

OCL_KERNEL void add_terms(ocl_index i, int n, const double *x, OCL_SUM double wide[n], OCL_SUM float narrow[n]) {
  wide[i % n] += x[i];
  narrow[i % n] += (float)x[i];
}

OCL_KERNEL void seven(ocl_index a, ocl_index b, ocl_index c, ocl_index d, ocl_index e, ocl_index f, ocl_index g,
                      int64_t *cells) {
  cells[a + 40 * (b + 3 * (c + 4 * (d + 3 * (e + 2 * (f + 1 + 4 * g)))))] +=
      ((((((g * 9 + f) * 9 + e) * 9 + d) * 9 + c) * 9 + b) * 99) + a;
}

OCL_KERNEL void four(ocl_index a, ocl_index b, ocl_index c, ocl_index d, OCL_SUM int64_t *total) {
  *total += (a + 1) * (b + 2) * (c + 3) * (d + 4);
}

/* A work-group shares these bins. Each index must still find the thread-local variable as it starts. */
static _Thread_local int visits;
OCL_KERNEL void visit(ocl_index a, ocl_index b, ocl_index c, ocl_index d, OCL_SUM int bins[8]) {
  bins[(a + b + c + d) % 8] += ++visits;
}

OCL_KERNEL void five(ocl_index a, ocl_index b, ocl_index c, ocl_index d, ocl_index e, int n, OCL_SUM int64_t bins[n]) {
  bins[(a + b + c + d + e) % n] += (a + 1) * (b + 2) * (c + 3) * (d + 4) * (e + 5);
}

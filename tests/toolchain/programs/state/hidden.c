/* Kernels that use the C library's hidden state. gcc builds them too, and a serial loop over those is the reference. */
#include <errno.h>
#include <math.h>
#include <oclkit/kernel.h>
#include <stdlib.h>
#include <string.h>

/* Kernels with and without indices share it. */
static __attribute__((noinline)) long draw(int kind) { return kind == 0 ? rand() : kind == 1 ? random() : lrand48(); }

OCL_KERNEL void seeded(ocl_index i, long *out) {
  srand(i * 7919);
  srand48(-i);
  out[i] = 0;
  for (int k = 0; k < 40; k++) out[i] += draw(k % 3) ^ k;
  unsigned short values[7] = {i, 2, 3, 0xe66d + i, 0xdeec, 9, 77}, own[3] = {5, 6, i};
  out[i] += seed48(values)[1] + mrand48();
  lcong48(values);
  out[i] += lrand48() + nrand48(own);
}

OCL_KERNEL void tables(ocl_index i, long *out) {
  _Alignas(4) char table[256];
  srandom(i);
  out[i] = random();
  char *first = initstate(i + 5, table, 8 << i % 6);
  for (int k = 0; k < 70; k++) out[i] += random();
  setstate(first);
  out[i] ^= random();
  setstate(table);
  out[i] += random();
  setstate(first);
}

OCL_KERNEL void own_state(ocl_index i, long *out) {
  unsigned seed = i;
  unsigned short state[3] = {1, 2, i};
  out[i] = rand_r(&seed) + jrand48(state);
}

OCL_KERNEL void seed_once(int seed) { srand(seed), srand48(seed); }
OCL_KERNEL void draw_once(int kind, long *out) { *out = draw(kind); }

OCL_KERNEL void seeds_some(ocl_index i, int kind, long *out) {
  if (i != 700) srand(i), srand48(i);
  out[i] = draw(kind);
}

OCL_KERNEL void split(ocl_index i, long *out) {
  char line[200];
  for (int k = 0; k < 199; k++) line[k] = k % (2 + i % 9) ? 'a' : ' ';
  line[199] = 0;
  out[i] = 0;
  for (char *word = strtok(line, " "); word; word = strtok(NULL, " ")) out[i] += 1000 + strlen(word);
}

OCL_KERNEL void split_nothing(ocl_index i, long *out) { out[i] = !strtok(NULL, " "); }

OCL_KERNEL void signs(ocl_index i, long *out) { out[i] = (lgammaf(-0.5f - i % 7) < 9) * signgam; }

OCL_KERNEL void messages(ocl_index i, long *out) {
  out[i] = 0;
  for (const char *text = strerror(i % 200 - 20); *text; text++) out[i] = out[i] * 31 % 1000003 + *text;
}

/* gcc's build is no reference for the rest: a serial loop is one thread. */
static _Thread_local int count = 5, list[40], steps[3] = {1, 2, 3};

static long fresh(long i) {
  long seen = errno + count++ + list[i % 40]++ + list[(i + 1) % 40] + steps[i % 3]++;
  (void)!strtol("99999999999999999999", NULL, 10);
  return seen + (errno == ERANGE) * 100;
}

static long (*volatile chosen)(long);

OCL_KERNEL void starts_fresh(ocl_index i, long *out) { out[i] = fresh(i); }
OCL_KERNEL void sums_fresh(ocl_index i, OCL_SUM long *total) { *total += fresh(i); }
OCL_KERNEL void choose(void) { chosen = fresh; }
OCL_KERNEL void sums_chosen(ocl_index i, OCL_SUM long *total) { *total += chosen(i); }

/* glibc's pseudo-random sequences. Work-items share one state, as threads do. */
#include "libc.h"
#include <stdlib.h>

/* An additive generator: each number is the sum of those 3 and 31 before it. */
enum { LONG_LAG = 31, SHORT_LAG = 3, WARM_UP = 10 * LONG_LAG };

/* As srand(1) leaves it. */
static uint32_t ring[LONG_LAG] = {0x991539b1, 0x16a5bce3, 0x6774a4cd, 0x3e01511e, 0x4e508aaa, 0x61048c05, 0xf5500617,
                                  0x846b7115, 0x6a19892c, 0x896a97af, 0xdb48f936, 0x14898454, 0x37ffd106, 0xb58bff9c,
                                  0x59e17104, 0xcf918a49, 0x09378c83, 0x52c7a471, 0x8d293ea9, 0x1f4fc301, 0xc3db71be,
                                  0x39b44e1c, 0xf8a44ef9, 0x4c8b80b1, 0x19edc328, 0x87bf4bdd, 0xc9b240e5, 0xe9ee4b1b,
                                  0x4382aee7, 0x535b6b41, 0xf3bec5da};
static uint32_t position;

static int next(void) {
  uint32_t at = __atomic_fetch_add(&position, 1, __ATOMIC_RELAXED);
  /* Wraps at a multiple of the ring's length, which 2^32 is not. */
  if (at == LONG_LAG << 20) __atomic_fetch_sub(&position, at, __ATOMIC_RELAXED);
  uint32_t addend = __atomic_load_n(&ring[at % LONG_LAG], __ATOMIC_RELAXED);
  return __atomic_add_fetch(&ring[(at + SHORT_LAG) % LONG_LAG], addend, __ATOMIC_RELAXED) >> 1;
}

static NOINLINE void seed_ring(unsigned seed) {
  int64_t value = seed ? (int32_t)seed : 1;
  for (int i = 0; i < LONG_LAG; i++) {
    __atomic_store_n(&ring[i], (uint32_t)value, __ATOMIC_RELAXED);
    value = value * 16807 % RAND_MAX;
    if (value < 0) value += RAND_MAX;
  }
  __atomic_store_n(&position, 0, __ATOMIC_RELAXED);
  for (int i = 0; i < WARM_UP; i++) next();
}

int rand(void) { return next(); }
long random(void) { return next(); }
void srand(unsigned seed) { seed_ring(seed); }
void srandom(unsigned seed) { seed_ring(seed); }

int rand_r(unsigned *seed) {
  unsigned result = 0;
  for (int part = 0; part < 3; part++) {
    *seed = *seed * 1103515245 + 12345;
    result = result << 10 ^ (*seed >> 16) % (part ? 1024 : 2048);
  }
  return result;
}

/* POSIX's 48-bit generator. */
static unsigned short state48[3];

static uint64_t next48(unsigned short state[3]) {
  uint64_t value = (state[0] | (uint64_t)state[1] << 16 | (uint64_t)state[2] << 32) * 0x5deece66d + 11;
  for (int i = 0; i < 3; i++) state[i] = value >> 16 * i;
  return value % (1UL << 48);
}

void srand48(long seed) {
  state48[0] = 0x330e;
  state48[1] = seed;
  state48[2] = seed >> 16;
}

double erand48(unsigned short state[3]) { return next48(state) * 0x1p-48; }
long nrand48(unsigned short state[3]) { return next48(state) >> 17; }
long jrand48(unsigned short state[3]) { return (int32_t)(next48(state) >> 16); }
double drand48(void) { return erand48(state48); }
long lrand48(void) { return nrand48(state48); }
long mrand48(void) { return jrand48(state48); }

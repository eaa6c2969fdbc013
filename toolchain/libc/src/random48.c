/* POSIX's 48-bit generator. */
#include "hidden.h"
#include <stdlib.h>

/* The multiplier in the low 48 bits, and the addend above it. */
#define STANDARD_TERMS (0x5deece66dUL | 11UL << 48)

typedef struct {
  unsigned short now[3], before[3];
} State;

static State shared;
static uint64_t shared_terms = STANDARD_TERMS;
static __thread State own;
static __thread uint64_t own_terms;
static __thread bool is_seeded;

static uint64_t join(const unsigned short parts[3]) {
  return parts[0] | (uint64_t)parts[1] << 16 | (uint64_t)parts[2] << 32;
}

static void split(uint64_t value, unsigned short parts[3]) {
  for (int i = 0; i < 3; i++) parts[i] = value >> 16 * i;
}

static uint64_t next(unsigned short state[3]) {
  uint64_t terms = is_seeded ? own_terms : shared_terms, value = join(state) * terms + (terms >> 48);
  split(value, state);
  return value % (1UL << 48);
}

static unsigned short *current(void) {
  if (__oclkit_has_no_index) return shared.now;
  if (!is_seeded)
    __oclkit_fail_with(OCLKIT_FAULT_TRAP,
                       "an index drew from drand48, lrand48 or mrand48 before it called srand48, and indices cannot "
                       "share one sequence; seed in each index, or use erand48, rand_r or Random123");
  return own.now;
}

static State *start(uint64_t terms) {
  if (__oclkit_has_no_index) return shared_terms = terms, &shared;
  own_terms = terms;
  is_seeded = true;
  return &own;
}

void srand48(long seed) { split((uint64_t)seed << 16 | 0x330e, start(STANDARD_TERMS)->now); }
void lcong48(unsigned short values[7]) {
  split(join(values), start(join(values + 3) | (uint64_t)values[6] << 48)->now);
}

unsigned short *seed48(unsigned short seed[3]) {
  State *state = start(STANDARD_TERMS);
  split(join(state->now), state->before);
  split(join(seed), state->now);
  return state->before;
}

double erand48(unsigned short state[3]) { return next(state) * 0x1p-48; }
long nrand48(unsigned short state[3]) { return next(state) >> 17; }
long jrand48(unsigned short state[3]) { return (int32_t)(next(state) >> 16); }
double drand48(void) { return next(current()) * 0x1p-48; }
long lrand48(void) { return next(current()) >> 17; }
long mrand48(void) { return (int32_t)(next(current()) >> 16); }

/* glibc's rand and random. */
#include "hidden.h"
#include <errno.h>
#include <stdlib.h>

__thread bool __oclkit_has_no_index;

/* A generator's kind is named for the bytes of its table. The smallest is congruential. In the others each number is
   the sum of two earlier ones. */
enum { UNSEEDED, BYTES_8, BYTES_32, BYTES_64, BYTES_128, BYTES_256, KINDS = 5 };

/* A table is a word that holds the kind and position while the table is not in use, and then a ring of numbers. */
typedef struct {
  char *table; /* the user's, which may be misaligned; null while `built_in` is in use */
  int kind, position;
  uint32_t built_in[32];
} Generator;

/* As srand(1) leaves it. */
static Generator shared = {
    .kind = BYTES_128,
    .built_in = {0,          0x991539b1, 0x16a5bce3, 0x6774a4cd, 0x3e01511e, 0x4e508aaa, 0x61048c05, 0xf5500617,
                 0x846b7115, 0x6a19892c, 0x896a97af, 0xdb48f936, 0x14898454, 0x37ffd106, 0xb58bff9c, 0x59e17104,
                 0xcf918a49, 0x09378c83, 0x52c7a471, 0x8d293ea9, 0x1f4fc301, 0xc3db71be, 0x39b44e1c, 0xf8a44ef9,
                 0x4c8b80b1, 0x19edc328, 0x87bf4bdd, 0xc9b240e5, 0xe9ee4b1b, 0x4382aee7, 0x535b6b41, 0xf3bec5da}};
static __thread Generator own;

static Generator *current(void) { return __oclkit_has_no_index ? &shared : &own; }
static int ring_length(const Generator *generator) {
  return generator->kind == BYTES_8 ? 1 : (2 << generator->kind) - 1;
}

static uint32_t get(const Generator *generator, int at) {
  if (!generator->table) return generator->built_in[at];
  uint32_t word;
  __builtin_memcpy(&word, generator->table + at * sizeof word, sizeof word);
  return word;
}

static uint32_t set(Generator *generator, int at, uint32_t word) {
  if (generator->table)
    __builtin_memcpy(generator->table + at * sizeof word, &word, sizeof word);
  else
    generator->built_in[at] = word;
  return word;
}

static int next(Generator *generator) {
  if (generator->kind == UNSEEDED)
    __oclkit_fail_with(OCLKIT_FAULT_TRAP,
                       "an index drew from rand or random before it called srand or srandom, and indices cannot share "
                       "one sequence; seed in each index, or use rand_r or Random123");
  if (generator->kind == BYTES_8) return set(generator, 1, (get(generator, 1) * 1103515245 + 12345) & RAND_MAX);
  int length = ring_length(generator), rear = generator->position, front = rear + (generator->kind % 2 ? 1 : 3);
  if (front >= length) front -= length;
  generator->position = rear + 1 < length ? rear + 1 : 0;
  return set(generator, 1 + front, get(generator, 1 + front) + get(generator, 1 + rear)) >> 1;
}

static __attribute__((noinline)) void start(Generator *generator, unsigned seed) {
  if (generator->kind == UNSEEDED) generator->kind = BYTES_128;
  int length = ring_length(generator);
  int64_t value = seed ? (int32_t)seed : 1;
  for (int i = 0; i < length; i++) {
    set(generator, 1 + i, value);
    value = value * 16807 % RAND_MAX;
    if (value < 0) value += RAND_MAX;
  }
  generator->position = 0;
  if (generator->kind != BYTES_8)
    for (int i = 0; i < 10 * length; i++) next(generator);
}

/* Makes the table complete, so that setstate can take it up again, and returns it. */
static char *put_aside(Generator *generator) {
  set(generator, 0, generator->position * KINDS + generator->kind - BYTES_8);
  return generator->table ? generator->table : (char *)generator->built_in;
}

int rand(void) { return next(current()); }
long random(void) { return next(current()); }
void srand(unsigned seed) { start(current(), seed); }
void srandom(unsigned seed) { start(current(), seed); }

char *initstate(unsigned seed, char *table, size_t size) {
  if (size < 8) return errno = EINVAL, NULL;
  Generator *generator = current();
  char *last = put_aside(generator);
  generator->table = table;
  generator->kind = BYTES_8 + (size >= 32) + (size >= 64) + (size >= 128) + (size >= 256);
  start(generator, seed);
  put_aside(generator);
  return last;
}

char *setstate(char *table) {
  Generator *generator = current();
  char *last = put_aside(generator);
  generator->table = table;
  int32_t header = get(generator, 0);
  generator->kind = header < 0 ? UNSEEDED : BYTES_8 + header % KINDS;
  generator->position = header / KINDS;
  return last;
}

int rand_r(unsigned *seed) {
  unsigned result = 0;
  for (int part = 0; part < 3; part++) {
    *seed = *seed * 1103515245 + 12345;
    result = result << 10 ^ (*seed >> 16) % (part ? 1024 : 2048);
  }
  return result;
}

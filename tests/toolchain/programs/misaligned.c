/* Each function reaches misaligned memory in its own way. `own` is 64 bytes of a buffer, and `k` is from 0 to 7. */
#include <oclkit/kernel.h>

#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define SHAPE(name) static uint64_t name(unsigned char *own, int k)
#define APART __attribute__((noinline))

struct header {
  uint32_t length;
  uint16_t kind;
  double weight;
};
struct large {
  uint64_t words[5];
};
struct cursor {
  const char *name;
  const uint32_t *next;
};

static const unsigned char table[] = "abcdefghijklmnopqrstuvwxyz";
struct cursor start = {"start", (const uint32_t *)(table + 3)};

APART static uint64_t read64(const void *at) { return *(const uint64_t *)at; }
APART static uint32_t read_indirectly(const uint32_t *at) { return *at; }
APART static uint32_t read_next(const uint32_t *at) { return at[1]; }
APART static const void *skip(const void *at, int count) { return (const char *)at + count; }
APART static uint32_t take(const uint32_t **at) { return *(*at)++; }
APART static uint32_t peek(struct cursor cursor) { return *cursor.next; }
APART static struct large make(uint64_t x) { return (struct large){{x, x + 1, x + 2, x + 3, x + 4}}; }
APART static uint32_t first_of(int count, ...) {
  va_list list;
  va_start(list, count);
  const uint32_t value = *va_arg(list, const uint32_t *);
  va_end(list);
  return value;
}

SHAPE(direct) { return *(uint32_t *)(own + k) + *(uint16_t *)&own[9] + *(uint64_t *)(own + 2 * k); }
SHAPE(stores) {
  *(uint32_t *)(own + k) = 0x01020304;
  *(uint16_t *)(own + 17 + k) += 7;
  *(float *)(own + 27 + k) = k;
  return *(volatile uint64_t *)(own + 40 + k) = 0x0102030405060708;
}
SHAPE(halves) { return *(uint64_t *)((uint16_t *)own + k); }
SHAPE(helpers) { return read64(own + k) + *(const uint32_t *)skip(own, k); }
SHAPE(function_pointers) { return (k & 1 ? read_indirectly : read_next)((const uint32_t *)(own + k)); }
SHAPE(overlay) {
  struct header *header = (struct header *)(own + k);
  header->weight = header->kind;
  const struct header copy = *header;
  *(struct header *)(own + 32 + k) = copy;
  return copy.length;
}
SHAPE(returned_struct) {
  *(struct large *)(own + k) = make(k);
  return 0;
}
SHAPE(through_memory) {
  struct cursor cursor = {"", (const uint32_t *)(own + k)};
  const uint32_t first = take(&cursor.next);
  return first + peek(cursor);
}
SHAPE(pointer_array) {
  void *places[3], *copies[3];
  for (int n = 0; n < 3; ++n) places[n] = own + n + k;
  memcpy(copies, places, sizeof places);
  return *(uint32_t *)copies[k % 3];
}
SHAPE(local) {
  uint32_t words[8];
  for (int n = 0; n < 8; ++n) words[n] = own[n] * 0x01010101u + n;
  *(uint32_t *)((char *)words + 9 + k) = k;
  return *(uint32_t *)((char *)words + k) + words[k];
}
SHAPE(globals) { return *(const uint32_t *)(table + k) + start.next[k & 3] + *(const uint16_t *)(table + 1); }
SHAPE(integers) { return *(uint32_t *)((uintptr_t)own + k); }
SHAPE(library) { return *(const uint32_t *)strchr((const char *)table, 'b' + k); }
SHAPE(variadic) { return first_of(1, (const uint32_t *)(own + k)); }
SHAPE(walk) {
  uint64_t sum = 0;
  for (const unsigned char *at = own; at < own + 40; at += 1 + (*at & 3)) sum += *(const uint32_t *)at;
  return sum;
}
SHAPE(heap) {
  char *block = malloc(32);
  memcpy(block, own, 32);
  const uint64_t value = *(uint64_t *)(block + k);
  free(block);
  return value;
}

#ifdef STB_SPRINTF_IMPLEMENTATION
#include <stb/stb_sprintf.h>
SHAPE(stb) {
  return stbsp_sprintf((char *)own + k, &"the value %d of %s is %8.3f"[k], k * 1234567, table + 20, k / 3.);
}
#else
SHAPE(stb) { return own[k]; }
#endif

/* clang-format off */
#define SHAPES(X) \
  X(direct) X(stores) X(halves) X(helpers) X(function_pointers) X(overlay) X(returned_struct) X(through_memory) \
  X(pointer_array) X(local) X(globals) X(integers) X(library) X(variadic) X(walk) X(heap) X(stb)
/* clang-format on */

/* An index has 64 bytes and a result for each of up to 32 shapes. */
OCL_KERNEL void all(ocl_index i, unsigned char *bytes, uint64_t *results) {
  ocl_index slot = 32 * i;
#define RUN(name) results[slot] = name(bytes + 64 * slot, i % 8), ++slot;
  SHAPES(RUN)
}

/* The vectoriser takes this one, and would interleave the lanes' arrays by words. */
OCL_KERNEL void lanes(ocl_index i, unsigned char *bytes, uint64_t *results) {
  unsigned char *own = bytes + 64 * i;
  uint32_t words[8];
  for (int n = 0; n < 8; ++n) words[n] = own[n] * 0x01020305u + n;
  results[i] = *(uint32_t *)((char *)words + (own[9] & 15)) + *(uint32_t *)(own + i % 8);
}

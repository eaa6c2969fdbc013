/* The heap: a bitmap with one bit for each 16-byte unit. No work-item ever waits for another, and a freed block joins
   its neighbours at once.

   A block is taken by setting its bits atomically. Where to try comes from a shared cursor, so that thousands of
   work-items try different places. The cursor wraps in a window a few times the size of the live blocks, which keeps
   the rest of the heap whole. Small blocks count from the bottom and large ones from the top, since a small survivor
   would split a large gap. Only when such guesses fail is the bitmap searched. */
#include "libc.h"
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

enum { UNIT = 16, SMALL_UNITS = 64, MIN_WINDOW = 1024, GUESSES = 8 };

/* At the start of the heap. All of it, and every Tag, is accessed atomically: a plain load may be stale on a GPU. */
typedef struct {
  uint32_t cursor, live;
} Side;

typedef struct {
  Side sides[2];
  uint32_t taken[];
} Heap;

/* Just before the user's bytes. */
typedef struct {
  uint32_t first, units;
} Tag;

#define LOAD(place) __atomic_load_n(&(place), __ATOMIC_RELAXED)
#define ADD(place, value) __atomic_fetch_add(&(place), value, __ATOMIC_RELAXED)

/* A multiple of 32. */
static uint32_t unit_count(void) {
  uint64_t size = __oclkit_heap_size(), overhead = sizeof(Heap) + 2 * UNIT;
  uint64_t words = size < overhead ? 0 : (size - overhead) / (32 * UNIT + sizeof(uint32_t));
  return words < 1 << 25 ? words * 32 : 1 << 30;
}

/* Units are placed so that the byte after a Tag at their start is aligned. */
static char *unit_address(uint32_t unit) {
  uint64_t control = (sizeof(Heap) + unit_count() / 8 + UNIT - 1) / UNIT;
  return (char *)__oclkit_heap() + (control + unit) * UNIT + (UNIT - sizeof(Tag));
}

/* The bits of [unit, end) that lie in the unit's word. */
static uint32_t mask_from(uint32_t unit, uint32_t end) {
  return (end - unit < 32 ? (1U << (end - unit)) - 1 : ~0U) << unit % 32;
}

static void clear(Heap *heap, uint32_t first, uint32_t end) {
  for (uint32_t unit = first; unit < end; unit = (unit | 31) + 1)
    __atomic_fetch_and(&heap->taken[unit / 32], ~mask_from(unit, end), __ATOMIC_RELEASE);
}

/* Takes all of [first, end) or none. Rivals go upward too, so one of them wins. */
static NOINLINE bool take(Heap *heap, uint32_t first, uint32_t end) {
  for (uint32_t unit = first; unit < end; unit = (unit | 31) + 1) {
    uint32_t mask = mask_from(unit, end), before = __atomic_fetch_or(&heap->taken[unit / 32], mask, __ATOMIC_ACQUIRE);
    if (before & mask) {
      __atomic_fetch_and(&heap->taken[unit / 32], before | ~mask, __ATOMIC_RELAXED);
      clear(heap, first, unit);
      return false;
    }
  }
  return true;
}

/* Turns a block's distance from its side of the heap into its first unit, and back. */
static uint32_t mirror(uint32_t offset, uint32_t units) {
  return units > SMALL_UNITS ? unit_count() - units - offset : offset;
}

/* Takes the first gap that fits, at a distance from `offset` on. Returns the distance, or ~0. */
static NOINLINE uint32_t search(Heap *heap, uint32_t offset, uint32_t units) {
  uint32_t total = unit_count(), next = offset;
  while (offset + units <= total) {
    if (next >= offset + units) {
      uint32_t first = mirror(offset, units);
      if (take(heap, first, first + units)) return offset;
      next = offset;
    }
    uint32_t word = units > SMALL_UNITS ? __builtin_bitreverse32(LOAD(heap->taken[(total - 1 - next) / 32]))
                                        : LOAD(heap->taken[next / 32]);
    uint32_t obstacles = word & mask_from(next, offset + units);
    if (word == ~0U)
      offset = next = (next | 31) + 1;
    else if (obstacles)
      offset = next = (next | 31) + 1 - __builtin_clz(obstacles);
    else
      next = (next | 31) + 1 < offset + units ? (next | 31) + 1 : offset + units;
  }
  return ~0U;
}

/* Returns the first unit. */
static uint32_t place(Heap *heap, uint32_t units) {
  Side *side = &heap->sides[units > SMALL_UNITS];
  uint32_t total = unit_count(), live = ADD(side->live, units) + units, offset = 0;
  if (live <= total) {
    uint32_t window = live < MIN_WINDOW / 2 ? MIN_WINDOW : 1U << (33 - __builtin_clz(live - 1));
    if (window > total) window = total;
    /* The largest blocks are few, and must pack tightly. */
    for (int guess = units > total / 64 ? GUESSES : 0; guess < GUESSES; guess++) {
      /* After a miss, leap out of what is probably a crowded stretch. */
      uint32_t leap = guess ? window / 64 * 23 : 0;
      offset = (ADD(side->cursor, leap + units) + leap) % window;
      if (offset + units <= total && take(heap, mirror(offset, units), mirror(offset, units) + units))
        return mirror(offset, units);
    }
    for (int pass = 0; pass < 2; pass++, offset = 0) {
      uint32_t found = search(heap, offset, units);
      if (found == ~0U) continue;
      __atomic_store_n(&side->cursor, found + units, __ATOMIC_RELAXED);
      return mirror(found, units);
    }
  }
  ADD(side->live, -units);
  __oclkit_fail(OCLKIT_FAULT_HEAP, 0);
}

/* The alignment is a power of two. A size that no machine could have gives null, as on the host. */
static NOINLINE void *allocate(size_t size, size_t alignment) {
  if (size > PTRDIFF_MAX) return errno = ENOMEM, NULL;
  uint64_t units = (size + sizeof(Tag) + UNIT - 1) / UNIT + (alignment - 1) / UNIT;
  if (units > unit_count()) __oclkit_fail(OCLKIT_FAULT_HEAP, 0);
  uint32_t first = place(__oclkit_heap(), units);
  char *block = unit_address(first) + sizeof(Tag);
  block += -(uintptr_t)block & (alignment - 1);
  Tag *tag = (Tag *)block - 1;
  __atomic_store_n(&tag->first, first, __ATOMIC_RELAXED);
  __atomic_store_n(&tag->units, (uint32_t)units, __ATOMIC_RELAXED);
  return block;
}

static _Noreturn void bad_pointer(void) {
  __oclkit_fail_with(OCLKIT_FAULT_TRAP, "free or realloc of a pointer that is already freed, or not from malloc");
}

/* The tag of a user's pointer, found from the heap's own address so that its address space is known. */
static Tag *tag_of(void *block) {
  uint64_t offset = (uintptr_t)block - sizeof(Tag) - (uintptr_t)unit_address(0);
  if (offset % UNIT || offset / UNIT >= unit_count()) bad_pointer();
  Tag *tag = (Tag *)(unit_address(0) + offset);
  uint64_t first = LOAD(tag->first), end = first + LOAD(tag->units);
  if (offset / UNIT < first || offset / UNIT >= end || end > unit_count()) bad_pointer();
  return tag;
}

static size_t capacity(Tag *tag) { return unit_address(LOAD(tag->first) + LOAD(tag->units)) - (char *)(tag + 1); }

NOINLINE void free(void *block) {
  if (!block) return;
  Heap *heap = __oclkit_heap();
  Tag *tag = tag_of(block);
  uint32_t first = LOAD(tag->first), units = __atomic_exchange_n(&tag->units, 0, __ATOMIC_RELAXED);
  clear(heap, first, first + units);
  Side *side = &heap->sides[units > SMALL_UNITS];
  ADD(side->live, -units);
  /* A block freed before the next is taken gives its place to that one. */
  uint32_t offset = mirror(first, units), after = offset + units;
  __atomic_compare_exchange_n(&side->cursor, &after, offset, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

NOINLINE void *realloc(void *block, size_t size) {
  if (!block) return malloc(size);
  size_t held = capacity(tag_of(block));
  if (size && size <= held && size + UNIT >= held / 2) return block;
  void *moved = size ? malloc(size) : NULL;
  if (moved) memcpy(moved, tag_of(block) + 1, size < held ? size : held);
  if (moved || !size) free(block);
  return moved;
}

static size_t saturated_product(size_t a, size_t b) { return b && a > SIZE_MAX / b ? SIZE_MAX : a * b; }

void *calloc(size_t count, size_t size) {
  void *block = allocate(saturated_product(count, size), UNIT);
  return block ? memset(block, 0, count * size) : NULL;
}

void *memalign(size_t alignment, size_t size) {
  if (alignment > SIZE_MAX / 2) return errno = EINVAL, NULL;
  return allocate(size, alignment <= UNIT ? UNIT : 1UL << (64 - __builtin_clzl(alignment - 1)));
}

int posix_memalign(void **result, size_t alignment, size_t size) {
  if (alignment < sizeof(void *) || alignment & (alignment - 1)) return EINVAL;
  void *block = memalign(alignment, size);
  if (!block) return ENOMEM;
  *result = block;
  return 0;
}

void *malloc(size_t size) { return allocate(size, UNIT); }
void *aligned_alloc(size_t alignment, size_t size) { return memalign(alignment, size); }
void *valloc(size_t size) { return allocate(size, 4096); }
void *reallocarray(void *block, size_t count, size_t size) { return realloc(block, saturated_product(count, size)); }
size_t malloc_usable_size(void *block) { return block ? capacity(tag_of(block)) : 0; }

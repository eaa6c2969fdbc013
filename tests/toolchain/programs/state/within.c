/* Buffers' addresses that are stored and used in one launch. */
#include <oclkit/kernel.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static int *current;

static __attribute__((noinline)) void bump(void) {
  if (current) ++*current;
}

static __attribute__((noinline)) int last_of(int count, ...) {
  va_list list;
  va_start(list, count);
  int *last = NULL;
  while (count--) last = va_arg(list, int *);
  va_end(list);
  return *last;
}

static int by_target(const void *a, const void *b) { return **(int *const *)a - **(int *const *)b; }

OCL_KERNEL void sets_and_uses(int offset, int *x, unsigned long *arena, int *out) {
  current = x;
  bump();
  current = NULL;
  arena[0] = (uintptr_t)&arena[1];
  arena[1] = (uintptr_t)(x + offset);
  out[0] = **(int *volatile *)*(volatile unsigned long *)arena;
  out[1] = *(int *)(((uintptr_t)x + offset + 3) & ~3UL);
  out[2] = last_of(offset, out, x);
  int *order[3] = {x + 3, x + offset, x + 1};
  qsort(order, 3, sizeof *order, by_target);
  out[3] = *order[2];
}

static struct {
  int size, *optional;
} settings;
static int *passing;

OCL_KERNEL void sets_and_clears(int *x) {
  *(int *volatile *)&passing = x;
  passing = NULL;
}

OCL_KERNEL void finds_null(int size, int *out) {
  settings.size = size;
  bump();
  if (settings.optional) *settings.optional = 1;
  free(settings.optional);
  *out = passing ? *passing : settings.size;
}

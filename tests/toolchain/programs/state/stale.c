/* Addresses that arrive from an earlier launch, or from the host as numbers. */
#include <oclkit/kernel.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct view {
  int length;
  uintptr_t data;
};

static int *plain;
static uintptr_t number;
static struct grid {
  int size, *cells;
} grid, *on_heap;
OCL_EXPORT uintptr_t exported;

OCL_KERNEL void attach(int *x, unsigned long *slot) {
  plain = x + 1;
  number = (uintptr_t)x | 1;
  grid = (struct grid){4, x};
  on_heap = malloc(sizeof grid);
  *on_heap = grid;
  *slot = (uintptr_t)x;
}

static __attribute__((noinline)) int at(const int *cells, int i) { return cells[i]; }

OCL_KERNEL void use(ocl_index i, int how, unsigned long *slot, struct view value, unsigned long address, int *out) {
  int *copy;
  switch (how) {
  case 0: plain[i] += 10; break;
  case 1: out[i] = *(int *)(number & ~1UL); break;
  case 2: out[i] = at(grid.cells, i); break;
  case 3: memcpy(out, on_heap->cells, sizeof(int) * on_heap->size); break;
  case 4: out[i] = ((int *)*slot)[i]; break;
  case 5: memcpy(&copy, slot, sizeof copy), out[i] = *copy; break;
  case 6: out[i] = *(int *)(value.data + 4 * i); break;
  case 7: __atomic_fetch_add((int *)address, 1, __ATOMIC_RELAXED); break;
  case 8: out[i] = strlen((char *)exported); break;
  case 9: out[i] = ((int (*)(void))address)(); break;
  default: out[i] = (intptr_t)(void *)address % 16 + (plain != NULL);
  }
}

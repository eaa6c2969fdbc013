/* Addresses that pass through memory and numbers, and are right where they arrive. */
#include <oclkit/kernel.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct node {
  struct node *next;
  int value;
};

static int table[4] = {10, 20, 30, 40};
static int twice(int x) { return 2 * x; }

OCL_KERNEL void make_handles(ocl_index i, unsigned long *handles, unsigned *halves) {
  struct node *last = calloc(1, sizeof *last), *first = malloc(sizeof *first);
  last->value = i;
  *first = (struct node){last, 100};
  handles[3 * i] = (uintptr_t)first | 1;
  handles[3 * i + 1] = (uintptr_t)&table[i % 4];
  handles[3 * i + 2] = (uintptr_t)twice;
  memcpy(&halves[2 * i], &last, sizeof last);
}

OCL_KERNEL void use_handles(ocl_index i, const unsigned long *handles, const unsigned *halves, int *out) {
  out[i] = *(int *)handles[3 * i + 1] + ((struct node *)(halves[2 * i] | (uintptr_t)halves[2 * i + 1] << 32))->value;
  for (struct node *node = (struct node *)(handles[3 * i] & ~1UL); node; node = node->next)
    out[i] += ((int (*)(int))handles[3 * i + 2])(node->value);
}

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

atomic_int global;
volatile int n = 6;

__attribute__((noinline)) int bump(atomic_int *p) { return atomic_fetch_add_explicit(p, 2, memory_order_relaxed); }

int main(void) {
  atomic_int local = 10, *heap = malloc(sizeof *heap);
  atomic_init(heap, 20);
  for (int i = 0; i < n; i++) printf("%d\n", bump(i % 3 == 0 ? &global : i % 3 == 1 ? &local : heap));
  local++;
  printf("%d\n", local);
  free(heap);
}

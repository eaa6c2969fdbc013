#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void add_to_all(const int *amount, ...) {
  va_list ap;
  va_start(ap, amount);
  for (int *p; (p = va_arg(ap, int *));) *p += *amount;
  va_end(ap);
}

int global = 1;
static const int ten = 10;

int main(void) {
  int local = 2, *heap = calloc(1, sizeof *heap);
  add_to_all(&ten, &global, &local, heap, NULL);
  add_to_all(&local, heap, &global, NULL);
  printf("%d %d %d\n", global, local, *heap);
  free(heap);
}

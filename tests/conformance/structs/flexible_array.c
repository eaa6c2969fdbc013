#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct text {
  short length;
  char bytes[];
};
static struct text fixed = {3, "abc"};

__attribute__((noinline)) struct text *join(const struct text *a, const struct text *b) {
  struct text *t = malloc(sizeof *t + a->length + b->length + 1);
  t->length = a->length + b->length;
  memcpy(t->bytes, a->bytes, a->length);
  memcpy(t->bytes + a->length, b->bytes, b->length + 1);
  return t;
}

int main(void) {
  struct text *a = join(&fixed, &fixed);
  fixed.bytes[1] = 'X';
  struct text *b = join(a, &fixed);
  printf("%d %s\n", b->length, b->bytes);
  free(a);
  free(b);
}

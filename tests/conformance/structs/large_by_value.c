#include <stdio.h>

struct big {
  int v[30];
  char tail;
} global = {{1, 2, 3}, 'g'};

__attribute__((noinline)) struct big reversed(struct big b) {
  struct big r = {.tail = b.tail++};
  for (int i = 0; i < 30; i++) r.v[i] = b.v[29 - i], b.v[29 - i] = 0;
  global.v[1]++;
  return r;
}

volatile int at = 28;

int main(void) {
  struct big local = reversed(global);
  global = reversed(reversed(global));
  local = at ? reversed(local) : global;
  int seen = reversed(local).v[at];
  printf("%d %d %d %c\n", local.v[1], global.v[1], seen, local.tail);
}

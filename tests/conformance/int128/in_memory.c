#include <stdio.h>

static void show(unsigned __int128 x) { printf("%016lx%016lx\n", (unsigned long)(x >> 64), (unsigned long)x); }

struct holder {
  char tag;
  __int128 value;
} global = {1, -((__int128)5 << 80)};

struct __attribute__((packed)) {
  char tag;
  unsigned __int128 whole, part : 100;
} loose;

__attribute__((noinline)) struct holder doubled(int pad, struct holder h, __int128 more) {
  h.value = h.value * 2 + more + pad;
  return h;
}

int main(void) {
  global = doubled(1, global, global.value);
  loose.whole = global.value;
  loose.part = loose.whole + 7;
  show(global.value);
  show(loose.part);
}

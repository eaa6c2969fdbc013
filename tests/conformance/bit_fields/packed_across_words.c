/* The compiler accesses these as one integer of 168 bits. */
#include <stdio.h>

struct __attribute__((packed)) odd {
  unsigned a : 3;
  long b : 61;
  unsigned c : 31;
  long d : 50;
  int e : 23;
} global[2];

volatile long x = 0x0fedcba987654321;

__attribute__((noinline)) void set(struct odd *o, long v) {
  o->a = v;
  o->b = v;
  o->c = v >> 7;
  o->d = -v;
  o->e = v >> 30;
}

__attribute__((noinline)) void show(struct odd o) { printf("%d %ld %d %ld %d\n", o.a, (long)o.b, o.c, (long)o.d, o.e); }

int main(void) {
  struct odd local;
  set(&local, x);
  set(global + 1, ~x);
  global[0] = local;
  global[0].d ^= global[1].c;
  global[1].b -= 9;
  show(global[0]);
  show(global[1]);
  printf("%zu\n", sizeof local);
}

#include <stdio.h>

struct one {
  char a;
};

struct three {
  char a[3];
};

struct mixed {
  float f;
  int i;
};

struct twelve {
  int a, b, c;
};

struct pointers {
  int *p;
  const char *s;
};

__attribute__((noinline)) struct three spread(struct one o) { return (struct three){{o.a, o.a + 1, o.a + 2}}; }

__attribute__((noinline)) struct mixed convert(struct three t) { return (struct mixed){t.a[0] * 0.5f, t.a[2]}; }

__attribute__((noinline)) struct twelve widen(struct mixed m) { return (struct twelve){m.f, m.i, -m.i}; }

__attribute__((noinline)) struct pointers advance(struct pointers p) { return (struct pointers){p.p + 1, p.s + 1}; }

volatile char x = 40;

int main(void) {
  struct twelve t = widen(convert(spread((struct one){x})));
  int local[] = {1, 2};
  struct pointers p = advance((struct pointers){local, "text"});
  printf("%d %d %d %d %s\n", t.a, t.b, t.c, *p.p, p.s);
}

#include <stdio.h>

struct __attribute__((packed)) three {
  int a : 11, b : 13;
};

struct __attribute__((packed)) five {
  long a : 19, b : 21;
};

struct __attribute__((packed)) seven {
  long a : 27, b : 29;
};

struct __attribute__((packed)) nine {
  long a : 35, b : 37;
};

struct {
  struct three t;
  struct five f;
  struct seven s;
  struct nine n;
  char guard;
} all = {{1, -2}, {3, -4}, {5, -6}, {7, -8}, 'g'};

volatile int x = 321;

int main(void) {
  for (int i = 0; i < 3; i++) {
    all.t.b += x;
    all.f.b += all.t.b;
    all.s.b -= all.f.b;
    all.n.b = (long)all.n.b * x + all.s.b;
    all.n.a--;
    printf("%d %d %ld %ld %ld %ld %c\n", all.t.a, all.t.b, (long)all.f.b, (long)all.s.b, (long)all.n.a, (long)all.n.b,
           all.guard);
  }
}

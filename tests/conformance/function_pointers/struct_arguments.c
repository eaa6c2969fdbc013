#include <stdio.h>

struct big {
  long v[5];
};

struct small {
  float x;
  int y;
};

static struct big up(struct big b, struct small s) {
  for (int i = 0; i < 5; i++) b.v[i] += s.y;
  return b;
}

static struct big scale(struct big b, struct small s) {
  for (int i = 0; i < 5; i++) b.v[i] *= (int)s.x;
  return b;
}
struct big (*volatile steps[])(struct big, struct small) = {up, scale, up};

int main(void) {
  struct big first = {{1, 2, 3, 4, 5}}, b = first;
  for (int i = 0; i < 3; i++) b = steps[i](b, (struct small){3.5f, i + 1});
  printf("%ld %ld %ld\n", b.v[0], b.v[4], first.v[4]);
}

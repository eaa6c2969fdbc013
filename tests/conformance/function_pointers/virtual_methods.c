#include <stdio.h>

struct shape;

struct methods {
  const char *name;
  int (*area)(const struct shape *);
  void (*grow)(struct shape *, int);
};

struct shape {
  const struct methods *methods;
  int a, b;
};

static int square_area(const struct shape *s) { return s->a * s->a; }

static int triangle_area(const struct shape *s) { return s->a * s->b / 2; }

static void grow(struct shape *s, int by) { s->a += by; }
static const struct methods square = {"square", square_area, grow}, triangle = {"triangle", triangle_area, NULL};
struct shape global = {&triangle, 6, 7};

int main(void) {
  struct shape local = {&square, 3}, *volatile all[] = {&local, &global, &local};
  for (int i = 0; i < 3; i++) {
    struct shape *s = all[i];
    if (s->methods->grow) s->methods->grow(s, i);
    printf("%s %d\n", s->methods->name, s->methods->area(s));
  }
}

#include <stdarg.h>
#include <stdio.h>

struct tiny {
  char a, b, c;
};

struct pair {
  long a;
  int b;
};

struct floats {
  float x, y;
};

struct big {
  int v[9];
};

static void show(int n, ...) {
  va_list ap;
  va_start(ap, n);
  while (n--) {
    struct tiny t = va_arg(ap, struct tiny);
    struct pair p = va_arg(ap, struct pair);
    struct floats f = va_arg(ap, struct floats);
    struct big b = va_arg(ap, struct big);
    printf("%d %ld %d %d %d\n", t.c, p.a, p.b, (int)(f.x * f.y), b.v[8]++);
  }
  va_end(ap);
}

volatile int x = 6;

int main(void) {
  struct tiny t = {1, 2, x};
  struct big b = {{[8] = x}};
  show(2, t, (struct pair){-x, 5}, (struct floats){x, 1.5f}, b, t, (struct pair){1L << 40, x}, (struct floats){2, 8},
       b);
  printf("%d\n", b.v[8]);
}

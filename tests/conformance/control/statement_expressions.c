#include <stdio.h>

#define LARGER(a, b)                                                                                                   \
  ({                                                                                                                   \
    __auto_type x_ = (a);                                                                                              \
    __typeof__(b) y_ = (b);                                                                                            \
    x_ > y_ ? x_ : y_;                                                                                                 \
  })
#define CHECKED(x)                                                                                                     \
  ({                                                                                                                   \
    int v_ = (x);                                                                                                      \
    if (v_ < 0) return -1;                                                                                             \
    v_;                                                                                                                \
  })

__attribute__((noinline)) int both(int a, int b) { return CHECKED(a) + CHECKED(b); }

volatile int n = 4;

int main(void) {
  int i = n;
  long larger = LARGER(i++, 3L);
  printf("%ld %d %d %d\n", larger, i, both(n, 2), both(n, -n));
}

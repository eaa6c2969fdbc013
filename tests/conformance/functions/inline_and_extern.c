#include <stdio.h>

inline int cube(int x) { return x * x * x; }

extern int cube(int);

static inline __attribute__((always_inline)) int next(int x) { return x + 1; }

__attribute__((const, cold)) int negative(int x) { return -x; }

int (*volatile pointer)(int) = cube;

int main(void) {
  volatile int x = 4;
  printf("%d %d\n", cube(next(x)), pointer(negative(x)));
}

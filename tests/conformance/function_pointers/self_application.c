#include <stdio.h>

struct self {
  long (*call)(struct self, int);
};

static long factorial(struct self self, int n) { return n < 2 ? 1 : n * self.call(self, n - 1); }

static long traced(struct self self, int n) {
  printf("%d ", n);
  return factorial(self, n);
}

volatile int n = 15;

int main(void) {
  printf("%ld\n", factorial((struct self){factorial}, n));
  printf("%ld\n", factorial((struct self){n > 3 ? traced : factorial}, n / 3));
}

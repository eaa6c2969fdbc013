#include <stdio.h>

struct matrix {
  unsigned long m[2][2];
};

static struct matrix times(struct matrix a, struct matrix b) {
  struct matrix c;
  for (int i = 0; i < 4; i++) c.m[i / 2][i % 2] = a.m[i / 2][0] * b.m[0][i % 2] + a.m[i / 2][1] * b.m[1][i % 2];
  return c;
}

static struct matrix power(struct matrix a, int n) {
  return n == 1 ? a : n % 2 ? times(a, power(a, n - 1)) : power(times(a, a), n / 2);
}

struct pair {
  int low;
  long high;
};

static struct pair count(int n) {
  if (!n) return (struct pair){0, 1};
  struct pair p = count(n - 1);
  return (struct pair){p.high % 1000, p.low + p.high};
}

volatile int n = 90;

int main(void) { printf("%lu %ld\n", power((struct matrix){{{1, 1}, {1, 0}}}, n).m[0][1], count(n / 3).high); }

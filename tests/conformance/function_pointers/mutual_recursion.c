#include <stdio.h>

static int even(int), odd(int), third(int);
int (*volatile table[])(int) = {even, odd, third};

static int even(int n) { return n ? table[1](n - 1) + 1 : 0; }

static int odd(int n) { return n ? table[n % 3](n - 1) * 2 % 1001 : 1; }

static int third(int n) { return n > 1 ? table[0](n / 2) - table[1](n / 3) : n; }

int main(void) {
  for (int n = 0; n < 40; n += 7) printf("%d\n", table[n % 3](n));
}

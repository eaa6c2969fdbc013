#include <limits.h>
#include <stdio.h>

volatile int n = -42;
volatile long big = LONG_MIN;

int main(void) {
  printf("[%d] [%6d] [%-6d] [%06d] [%+d] [% d] [%.4d] [%.0d]\n", n, n, n, n, -n, -n, n, n + 42);
  printf("[%u] [%#x] [%#X] [%#o] [%hhu] [%hd] [%c]\n", n, n, -n, -n, n, n * 1000, -n);
  printf("[%ld] [%llu] [%zx] [%td] [%jd] [%*d] [%-*.*d] 100%%\n", big, (unsigned long long)big, (size_t)big, big, big,
         -5, n, 7, 4, n);
}

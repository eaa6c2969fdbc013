#include <stdalign.h>
#include <stdio.h>

volatile int n = 5;
alignas(16) int data[8] = {1, 2, 3, 4, 5};

__attribute__((noinline)) int kind(int x) {
  switch (x % 2) {
  case 0: return 7;
  case 1: return 9;
  default: __builtin_unreachable();
  }
}

int main(void) {
  int *p = __builtin_assume_aligned(data, 16), total = 0;
  for (int i = 0; __builtin_expect(i < n, 1); i++) {
    __builtin_prefetch(p + i + 1);
    total += p[i] * kind(i);
    if (total < 0) __builtin_trap();
  }
  printf("%d %d %d %zu %d\n", total, __builtin_constant_p(n), __builtin_types_compatible_p(long, int),
         __builtin_object_size(data, 0), __builtin_choose_expr(1, 4, "no"));
}

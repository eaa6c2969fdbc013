#include <stdarg.h>
#include <stdio.h>

static void twice(int n, ...) {
  va_list a, b;
  va_start(a, n);
  int first = va_arg(a, int);
  va_copy(b, a);
  for (int i = 1; i < n; i++) printf("%d ", va_arg(a, int) + first);
  va_end(a);
  va_start(a, n);
  for (int i = 1; i < n; i++) printf("%d ", va_arg(a, int) * va_arg(b, int));
  va_end(a);
  va_end(b);
  puts("");
}

volatile int x = 7;

int main(void) { twice(4, x, 2, 3, x + 1); }

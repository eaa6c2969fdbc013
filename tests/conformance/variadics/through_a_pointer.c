#include <stdarg.h>
#include <stdio.h>

static int first(int n, ...) { return n; }

static int last(int n, ...) {
  va_list ap;
  va_start(ap, n);
  int value = 0;
  while (n--) value = va_arg(ap, int);
  va_end(ap);
  return value;
}

int (*volatile pick[])(int, ...) = {first, last};

int main(void) {
  for (int i = 0; i < 2; i++) printf("%d %d\n", pick[i](1, 50), pick[i](3, 60, 70, 80));
}

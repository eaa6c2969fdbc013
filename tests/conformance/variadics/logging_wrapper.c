#include <stdarg.h>
#include <stdio.h>

static int note(char *to, size_t size, const char *format, ...) {
  va_list ap, again;
  va_start(ap, format);
  va_copy(again, ap);
  int n = vsnprintf(to, size, format, ap);
  vprintf(format, again);
  va_end(again);
  va_end(ap);
  return n;
}

volatile int x = 255;

int main(void) {
  char line[12];
  int n = note(line, sizeof line, "%s=%#x, %ld%%\n", "mask", x, -5L);
  printf("%d '%s'\n", n, line);
}

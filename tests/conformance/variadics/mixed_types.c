#include <stdarg.h>
#include <stdio.h>

static void show(const char *kinds, ...) {
  va_list ap;
  va_start(ap, kinds);
  for (; *kinds; kinds++) switch (*kinds) {
    case 'i': printf("%d ", va_arg(ap, int)); break;
    case 'u': printf("%u ", va_arg(ap, unsigned)); break;
    case 'l': printf("%ld ", va_arg(ap, long)); break;
    case 'd': printf("%g ", va_arg(ap, double)); break;
    default: printf("%s ", va_arg(ap, char *));
    }
  va_end(ap);
  puts("");
}

volatile float f = 0.375f;

int main(void) {
  char local[] = "stack";
  show("idlsudsddddddd", -1, f, -1L, "text", ~0U, 1e100, local, 1., 2., 3., 4., 5., 6., f * 2);
}

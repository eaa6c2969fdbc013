#include <stdio.h>

volatile int n = 3;
volatile float x = -6.25f;

int main(void) {
  char text[8];
  __builtin_memset(text, 0, sizeof text);
  __builtin_memcpy(text, "abcdef", n);
  __builtin_printf("%zu %d %d %d %d %d\n", __builtin_strlen(text), __builtin_memcmp(text, "abd", n) < 0,
                   __builtin_abs(-n), (int)(10 * __builtin_sqrtf(__builtin_fabsf(x))), (int)__builtin_powif(x, n),
                   x < __builtin_inff());
}

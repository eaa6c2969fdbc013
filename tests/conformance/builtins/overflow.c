#include <limits.h>
#include <stdio.h>

#define TRY(type)                                                                                                      \
  do {                                                                                                                 \
    type a = values[i], b = values[j], sum, difference, product;                                                       \
    int flags = __builtin_add_overflow(a, b, &sum) * 100 + __builtin_sub_overflow(a, b, &difference) * 10 +            \
                __builtin_mul_overflow(a, b, &product);                                                                \
    printf("%03d %lx ", flags, (unsigned long)(sum ^ difference ^ product));                                           \
  } while (0)
volatile long values[] = {-1, 100, 0x7fff, INT_MIN, LONG_MAX, LONG_MIN};

int main(void) {
  for (int i = 0; i < 6; i++)
    for (int j = 0; j < 6; j++) {
      TRY(signed char);
      TRY(unsigned short);
      TRY(int);
      TRY(unsigned);
      TRY(long);
      TRY(unsigned long);
      puts("");
    }
}

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define KIND(x)                                                                                                        \
  _Generic((x),                                                                                                        \
      char: "char",                                                                                                    \
      signed char: "signed char",                                                                                      \
      int: "int",                                                                                                      \
      long: "long",                                                                                                    \
      unsigned long: "unsigned long",                                                                                  \
      long long: "long long",                                                                                          \
      default: "other")
volatile char c = 200;

int main(void) {
  printf("%s %s %s %s %s %s %s %d\n", KIND(c), KIND(c + c), KIND(sizeof c), KIND((int64_t)1), KIND((int_fast16_t)1),
         KIND((wchar_t)1), KIND((int8_t)1), c);
}

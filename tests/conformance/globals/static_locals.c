#include <stdio.h>

__attribute__((noinline)) int next(void) {
  static int counter = 10;
  return counter++;
}

__attribute__((noinline)) const char *label(int i) {
  static char text[] = "item ?";
  static char *mark = text + 5;
  *mark = 'a' + i;
  return text;
}

static inline int calls(void) {
  static int count;
  return ++count;
}

int main(void) {
  for (volatile int i = 0; i < 3; i++) {
    static long product = 1;
    product *= next();
    calls();
    printf("%ld %s %d\n", product, label(i), calls());
  }
}

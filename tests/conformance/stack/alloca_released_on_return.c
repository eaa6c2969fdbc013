#include <alloca.h>
#include <stdio.h>

volatile int size = 1000;

static int use(int i) {
  char *p = alloca(size + i % 9);
  p[0] = i % 50;
  p[size - 1] = 1;
  return i % 2 ? p[size - 1000] : p[999];
}

int main(void) {
  int total = 0;
  for (int i = 0; i < 3000; i++) total += use(i);
  printf("%d\n", total);
}

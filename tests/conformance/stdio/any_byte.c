#include <stdio.h>

volatile char nul = 0;

int main(void) {
  putchar(nul);
  printf("a%cb\xe9", nul);
  fwrite("x\0\0y", 1, 4, stdout);
  int n = printf("%c%%", nul);
  printf("%d é\n", n);
}

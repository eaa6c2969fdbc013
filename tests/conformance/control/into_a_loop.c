#include <stdio.h>

volatile int start = 3;

int main(void) {
  int i = start, j = 1;
  if (i > 2) goto inside;
  for (i = 0; i < 6; i++) {
    printf("row ");
    for (j = 0; j < 3; j++) {
      printf("(");
    inside:
      printf("%d,%d) ", i, j);
    }
    puts("");
  }
}

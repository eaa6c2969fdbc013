#include <stdio.h>
#include <stdlib.h>

static const int constant = 7;
int global = 8;
volatile int choices[] = {2, 0, 3, 1};

int main(void) {
  int local = 9, *heap = malloc(sizeof *heap);
  *heap = 10;
  for (int i = 0; i < 4; i++) {
    int c = choices[i];
    const int *p = c == 0 ? &constant : c == 1 ? &global : c == 2 ? &local : heap;
    printf("%d\n", *p);
    local++, global++, ++*heap;
  }
  free(heap);
}

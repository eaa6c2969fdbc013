#include <assert.h>
#include <stdio.h>

static_assert(sizeof(long) == 8, "LP64");
volatile int n = 3;

int main(void) {
  int calls = 0;
  for (int i = 0; i < n; i++) assert(++calls > i && "counts");
  printf("%d\n", calls);
}

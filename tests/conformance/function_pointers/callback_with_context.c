#include <stdio.h>

__attribute__((noinline)) void each(const int *items, int n, void (*visit)(int, void *), void *context) {
  while (n--) visit(*items++, context);
}

static void add(int x, void *total) { *(long *)total += x; }

static void append(int x, void *cursor) { *(*(char **)cursor)++ = 'a' + x; }

long global_total;
volatile int n = 4;

int main(void) {
  int items[] = {3, 1, 4, 1};
  long total = 0;
  char text[5] = "", *cursor = text;
  each(items, n, add, &total);
  each(items, n - 1, add, &global_total);
  each(items, n, append, &cursor);
  printf("%ld %ld %s\n", total, global_total, text);
}

#include <stdio.h>

volatile int n = 98765;
char global[40];

int main(void) {
  char local[8];
  int wanted = snprintf(local, sizeof local, "%d-%s", n, "long"), position = 0;
  printf("%d %s %d\n", wanted, local, snprintf(NULL, 0, "%#lx", (long)n));
  char *end = global;
  for (int i = 0; i < 3; i++) end += sprintf(end, "%-4c%n%03o,", 'a' + i, &position, n >> i * 4);
  printf("%s %d\n", global, position);
}

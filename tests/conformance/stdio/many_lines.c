#include <stdio.h>
#include <string.h>

volatile int n = 500;

int main(void) {
  for (int i = 0; i < n; i++) printf("%d %x\n", i, i * i);
  char line[1001];
  memset(line, 'x', 1000);
  line[1000] = 0;
  puts(line);
}

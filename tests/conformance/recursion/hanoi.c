#include <stdio.h>

static void move(int discs, char from, char to, char spare) {
  if (!discs) return;
  move(discs - 1, from, spare, to);
  printf("%d %c%c\n", discs, from, to);
  move(discs - 1, spare, to, from);
}

volatile int discs = 4;

int main(void) { move(discs, 'a', 'c', 'b'); }

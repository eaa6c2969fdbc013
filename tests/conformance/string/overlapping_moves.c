#include <stdio.h>
#include <string.h>

volatile int size = 17;
char global[32];

int main(void) {
  char local[32];
  for (int shift = -8; shift <= 8; shift += 4) {
    char *text = shift % 8 ? local : global;
    strcpy(text, "abcdefghijklmnopqrstuvwxyz01234");
    memmove(text + 6 + shift / 2, text + 6, size);
    memmove(text + 8 + shift, text + 8, 12);
    puts(text);
  }
}

#include <stdio.h>

__attribute__((noinline)) void copy(char *to, const char *from, int count) {
  int n = (count + 3) / 4;
  switch (count % 4) {
  case 0: do { *to++ = *from++;
    case 3: *to++ = *from++;
    case 2: *to++ = *from++;
    case 1: *to++ = *from++;
    } while (--n > 0);
  }
}

volatile int limit = 11;

int main(void) {
  for (int count = 1; count < limit; count++) {
    char text[12] = "";
    copy(text, "abcdefghijk", count);
    puts(text);
  }
}

#include <stdio.h>

volatile int width = 7;

int main(void) {
  char format[16] = "%0?d|%s\n";
  format[2] = '0' + width;
  printf(format, width, "end");
  printf(width > 3 ? "%x\n" : "%d\n", 255);
}

#include <stdio.h>

int größe = 3, with$dollar = 4, renamed __asm__("other.name") = 5;

__attribute__((noinline)) static int función(int π) { return π * größe++ + with$dollar++ + renamed++; }

int main(void) {
  for (volatile int i = 1; i < 3; i++) printf("%d\n", función(i));
}

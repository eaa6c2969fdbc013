#include <stdint.h>
#include <stdio.h>

union pun {
  uint32_t u;
  float f;
};

volatile uint32_t patterns[] = {0x7fc12345, 0xffc00001, 0x00000001, 0x80000000};

__attribute__((noinline)) float pass(float x, float y, int first) { return first ? x : y; }

int main(void) {
  for (int i = 0; i < 4; i++) printf("%x\n", (union pun){.f = pass((union pun){patterns[i]}.f, 0, patterns[0])}.u);
}

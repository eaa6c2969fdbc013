#include <stdio.h>

volatile int inputs[] = {-128, 127, 200, -1, 32767, -32768};

int main(void) {
  for (int i = 0; i < 6; i++) {
    signed char c = inputs[i];
    unsigned char u = inputs[i];
    short s = inputs[i];
    unsigned short w = inputs[i];
    c += 100;
    u *= 3;
    s -= 5;
    w = (unsigned)w * w;
    printf("%d %d %d %d %d %d %d %d\n", c, u, s, w, (signed char)(c / 3), (unsigned char)(u >> 2), (short)(s % 7),
           (unsigned char)~u < c);
  }
}

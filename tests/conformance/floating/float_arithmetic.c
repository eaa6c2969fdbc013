#include <math.h>
#include <stdio.h>

static unsigned bits(float x) {
  return (union {
           float f;
           unsigned u;
         }){x}
      .u;
}

volatile float values[] = {1, 3, -0.1f, 1e10f, 7.0000005f};

int main(void) {
  for (int i = 0; i < 5; i++)
    for (int j = 0; j < 5; j++) {
      float a = values[i], b = values[j];
      printf("%x %x %x %x %x\n", bits(a + b), bits(a - b), bits(a * b), bits(a / b), bits(sqrtf(fabsf(a * b))));
    }
}

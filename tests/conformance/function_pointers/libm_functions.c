#include <math.h>
#include <stdio.h>

float (*const functions[])(float) = {sqrtf, floorf, fabsf, expf, sinf};
float (*volatile binary)(float, float) = fmaxf;
volatile float x = 2.25f;

int main(void) {
  for (volatile int i = 0; i < 5; i++) printf("%d\n", (int)(100 * binary(functions[i](x), 0.5f)));
}

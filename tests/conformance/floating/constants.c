#include <float.h>
#include <math.h>
#include <stdio.h>

static const double doubles[] = {
    0.1, -0.0, DBL_MAX, DBL_MIN, DBL_TRUE_MIN, DBL_EPSILON, 0x1.fffffffffffffp-1, -INFINITY, (double)1.1L};
float floats[] = {0.1f, FLT_MAX, FLT_MIN, 16777217.0f, INFINITY};
volatile double one = 1;

int main(void) {
  for (volatile int i = 0; i < 9; i++) printf("%a %a %a\n", doubles[i], floats[i % 5], (float)(doubles[i] * one));
  printf("%a %a %a\n", one * 0x1.123456789abcdp-1000, (float)one * 0x1.abcdeep100f, one * -0.0);
}

#include <stdio.h>
#include <tgmath.h>
volatile float f = 2;
volatile double d = 2;
volatile int n = 2;

int main(void) { printf("%a %a %a %zu %.6f\n", sqrt(f), sqrt(d), sqrt(n), sizeof pow(f, f), fabs(d + 3 * I)); }

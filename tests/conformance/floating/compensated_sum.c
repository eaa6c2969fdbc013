#include <stdio.h>

volatile int n = 2000;

int main(void) {
  float plain = 0, sum = 0, lost = 0;
  for (int i = 1; i <= n; i++) {
    float term = 1.0f / i, adjusted = term - lost, next = sum + adjusted;
    lost = (next - sum) - adjusted;
    sum = next;
    plain += term;
  }
  printf("%a %a %a\n", plain, sum, lost);
}

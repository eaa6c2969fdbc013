#include <stdatomic.h>
#include <stdio.h>

_Atomic float single = 1;
_Atomic double twice = 2;
volatile float step = 0.1f;

int main(void) {
  for (int i = 0; i < 5; i++) {
    single += step;
    twice -= step;
    twice *= 1.5;
  }
  float before = atomic_exchange(&single, 3);
  printf("%a %a %a\n", before, atomic_load(&single), atomic_load(&twice));
}

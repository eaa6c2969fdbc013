#include <stdio.h>

__attribute__((noinline)) int pick(int i) {
  static const int offsets[] = {&&zero - &&zero, &&one - &&zero, &&two - &&zero};
  void *volatile back = &&done;
  int x = 1;
  goto *(&&zero + offsets[i]);
zero:
  x += 10;
one:
  x *= 3;
  goto *back;
two:
  x = -5;
done:
  return x;
}

int main(void) {
  for (volatile int i = 0; i < 3; i++) printf("%d\n", pick(i));
}

#include <stdio.h>

__attribute__((noinline)) int execute(const unsigned char *code) {
  static const void *const labels[] = {&&halt, &&push, &&add, &&multiply, &&loop};
  int stack[8], *top = stack, laps = 3;
  const unsigned char *start = code;
  goto *labels[*code++];
push:
  *top++ = *code++;
  goto *labels[*code++];
add:
  top--;
  top[-1] += *top;
  goto *labels[*code++];
multiply:
  top--;
  top[-1] *= *top;
  goto *labels[*code++];
loop:
  if (laps--) code = start + 2;
  goto *labels[*code++];
halt:
  return top[-1];
}

unsigned char program[] = {1, 2, 1, 3, 2, 1, 4, 3, 4, 0};

int main(void) {
  printf("%d\n", execute(program));
  program[3]++;
  printf("%d\n", execute(program));
}

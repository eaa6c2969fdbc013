#include <stdint.h>
#include <stdio.h>

static int one(int x) { return x + 1; }

static long two(long a, char b) { return a * b; }

static void three(void) { puts("three"); }

void (*volatile generic[])(void) = {(void (*)(void))one, (void (*)(void))two, three};

int main(void) {
  void *volatile data = (void *)one;
  volatile uintptr_t bits = (uintptr_t)three;
  printf("%d %ld %d\n", ((int (*)(int))generic[0])(1), ((long (*)(long, char))generic[1])(1L << 33, -3),
         ((int (*)(int))data)(9));
  generic[2]();
  ((void (*)(void))bits)();
}

#include <stdint.h>
#include <stdio.h>

long global = 40;

__attribute__((noinline)) void *tagged(long *p, unsigned tag) { return (void *)((uintptr_t)p | tag); }

__attribute__((noinline)) long value(void *p) { return *(long *)((uintptr_t)p & ~7UL) + ((uintptr_t)p & 7); }

volatile unsigned tag = 5;

int main(void) {
  long local = 70;
  printf("%ld %ld\n", value(tagged(&global, tag)), value(tagged(&local, tag - 2)));
}

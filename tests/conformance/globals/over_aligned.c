#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>

char before = 1;
alignas(64) char line[3] = {2};
alignas(256) int page;
static const alignas(128) short constant[2] = {3, 4};

__attribute__((noinline)) unsigned long offset(const void *volatile p, int alignment) {
  return (uintptr_t)p % alignment;
}

int main(void) {
  alignas(32) char local[5] = {5};
  page = before++ + line[0]++;
  printf("%lu %lu %lu %lu %d\n", offset(line, 64), offset(&page, 256), offset(constant, 128), offset(local, 32), page);
}

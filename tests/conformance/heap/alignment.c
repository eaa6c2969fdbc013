#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

volatile size_t size = 24;

int main(void) {
  for (size_t to = 16; to <= 1024; to *= 4) {
    void *volatile plain = malloc(size + to), *volatile aligned = aligned_alloc(to, to), *posix;
    int status = posix_memalign(&posix, to, size);
    memset(aligned, 1, to);
    printf("%lu %lu %lu %d\n", (uintptr_t)plain % 16, (uintptr_t)aligned % to, (uintptr_t)posix % to, status);
    free(plain);
    free(aligned);
    free(posix);
  }
}

#include <stdio.h>

struct __attribute__((packed)) header {
  char kind;
  int length;
  short port;
  long stamp;
  float scale;
} global[3];

__attribute__((noinline)) void fill(struct header *h, int i) {
  h->kind = i;
  h->length = i * 0x01020304;
  h->port = -i;
  h->stamp = i * 0x0102030405060708;
  h->scale = i * 1.5f;
}

__attribute__((noinline)) long total(struct header h) { return h.kind + h.length + h.port + h.stamp + (long)h.scale; }

int main(void) {
  struct header local[3];
  for (volatile int i = 0; i < 3; i++) {
    fill(global + i, i + 1);
    fill(local + i, i + 4);
    local[i].stamp += global[i].length++;
    printf("%lx %lx\n", total(global[i]), total(local[i]));
  }
  printf("%zu\n", sizeof local);
}

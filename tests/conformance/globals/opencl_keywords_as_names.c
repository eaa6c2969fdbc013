#include <stdio.h>

int global = 1, local = 2, kernel = 3, constant = 4, private = 5, half = 6, uint = 7;

struct float4 {
  int read_only, image2d_t;
} int2 = {8, 9};

__attribute__((noinline)) int get_global_id(int dot) { return dot + global++; }

__attribute__((noinline)) int barrier(int min, int max) { return min * max + local++; }

__attribute__((noinline)) int clamp(int generic) { return generic - kernel--; }

int main(void) {
  volatile int pipe = 10;
  printf("%d %d %d\n", get_global_id(pipe), barrier(constant, private + pipe), clamp(half + uint + int2.image2d_t));
}

#include <stdalign.h>
#include <stddef.h>
#include <stdio.h>

struct a {
  char c;
  long l;
  short s;
};

struct b {
  char c;
  struct a a[2];
  __int128 w;
};

struct c {
  char c;
  int : 0;
  char d;
  long bits : 3;
};

struct d {
  char c;
  float _Complex z;
  long double wide;
};

struct e {};

enum __attribute__((packed)) small { LOW, HIGH = 200 };

enum large { HUGE = 1L << 40 };

int main(void) {
  printf("%zu %zu %zu %zu %zu\n", sizeof(struct a), sizeof(struct b), sizeof(struct c), sizeof(struct d),
         sizeof(struct e));
  printf("%zu %zu %zu %zu\n", offsetof(struct b, a[1].s), offsetof(struct b, w), offsetof(struct c, d),
         offsetof(struct d, z));
  printf("%zu %zu %zu\n", sizeof(enum small), sizeof(enum large), alignof(max_align_t));
}

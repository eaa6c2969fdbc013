/* Whether these count for a struct's alignment depends on the host. */
#include <stdio.h>

struct closed {
  char first;
  int : 0;
  char second;
};
struct padded {
  char first;
  int : 3;
  char second;
};

int main(void) {
  printf("%zu %zu %zu\n", sizeof(struct closed), sizeof(struct padded), _Alignof(struct padded));
  return 0;
}

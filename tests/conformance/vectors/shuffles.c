#include <stdio.h>

typedef short Four __attribute__((vector_size(8)));
typedef short Eight __attribute__((vector_size(16)));

volatile Four a = {1, 2, 3, 4}, b = {5, 6, 7, 8};

int main(void) {
  Four reversed = __builtin_shufflevector(a, a, 3, 2, 1, 0);
  Eight zipped = __builtin_shufflevector(reversed, b, 0, 4, 1, 5, 2, 6, 3, 7);
  Four middle = __builtin_shufflevector(zipped, zipped, 2, 3, 4, 4);
  for (int i = 0; i < 8; i++) printf("%d %d\n", zipped[i], middle[i % 4]);
}

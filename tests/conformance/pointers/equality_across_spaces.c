#include <stdio.h>

int global[2];
static const int constant[2] = {1, 2};

int main(void) {
  int local[2] = {0};
  const int *volatile all[] = {global, constant, local, NULL, &global[0], local};
  for (int i = 0; i < 6; i++) {
    for (int j = 0; j < 6; j++) printf("%d", all[i] == all[j]);
    printf(" %d\n", !all[i]);
  }
}

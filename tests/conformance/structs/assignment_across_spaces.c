#include <stdio.h>
#include <stdlib.h>

struct record {
  char name[5];
  short year;
  long id;
};
static const struct record constant[] = {{"ab", 1, 10}, {"cd", 2, 20}};
struct record global[2];
volatile int one = 1;

int main(void) {
  struct record local[2], *heap = malloc(sizeof *heap);
  local[0] = global[one] = constant[one];
  *heap = local[one] = constant[!one];
  global[0] = *heap;
  local[one] = local[one];
  volatile struct record copy = local[!one];
  struct record back = copy;
  printf("%s %d %ld %s\n", global[0].name, global[1].year, local[1].id, back.name);
  free(heap);
}

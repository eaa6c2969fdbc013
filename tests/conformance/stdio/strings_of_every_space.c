#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char global[] = "global";
volatile int two = 2;

int main(void) {
  char local[] = "local", unterminated[3] = {'a', 'b', 'c'}, *heap = strdup("heap");
  const char *all[] = {global, local, heap, "literal", ""};
  for (int i = 0; i < 5; i++) printf("[%s] [%8s] [%-8.*s]\n", all[i], all[i], two, all[i]);
  printf("%.3s %s\n", unterminated, local);
  local[0] = 'L';
  printf("%s\n", local);
  free(heap);
}

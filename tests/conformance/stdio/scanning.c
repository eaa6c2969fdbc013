#include <stdio.h>

const char *volatile line = "id=17 0x2a name:ada,rest";

int main(void) {
  int id, used;
  unsigned mask;
  char name[8], next;
  int n = sscanf(line, "id=%d %x name:%7[^,]%c%n", &id, &mask, name, &next, &used);
  printf("%d %d %u %s %c %d %d\n", n, id, mask, name, next, used, sscanf(line, "%d", &id));
}

#include <stdio.h>

#pragma pack(push, 2)

struct entry {
  char tag;
  long value;
  const char *name;
  int count;
};

#pragma pack(pop)
static const struct entry table[] = {{'a', 1L << 50, "first", 1}, {'b', -2, "second", 2}, {'c', 3, "third", 3}};

int main(void) {
  for (volatile int i = 0; i < 3; i++)
    printf("%c %ld %s %d\n", table[i].tag, table[i].value, table[i].name, table[i].count);
  printf("%zu\n", sizeof table);
}

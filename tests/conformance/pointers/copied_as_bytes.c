#include <stdio.h>
#include <string.h>

struct view {
  const char *text;
  int *number;
};

int global = 3;
volatile size_t size = sizeof(struct view[2]);

int main(void) {
  int local = 4;
  char word[] = "stack";
  struct view from[2] = {{"literal", &local}, {word, &global}}, to[2];
  unsigned char bytes[sizeof from + 1];
  for (size_t i = 0; i < size; i++) bytes[i + 1] = ((unsigned char *)from)[i];
  memcpy(to, bytes + 1, size);
  for (int i = 0; i < 2; i++) printf("%s %d\n", to[i].text, *to[i].number);
}

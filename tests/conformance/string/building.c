#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *volatile word = "word";
char global[24];

int main(void) {
  char local[24];
  memset(local, '#', sizeof local);
  strncpy(local, word, 6);
  printf("%d %c\n", local[5], local[6]);
  strcat(strcpy(global, local), "-");
  strncat(global, word, 2);
  strcpy(stpcpy(local, global), "!");
  char *copy = strndup(local, 6);
  printf("%s %s %s\n", global, local, copy);
  free(copy);
}

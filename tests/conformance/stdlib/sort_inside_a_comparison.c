#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int by_char(const void *a, const void *b) { return *(const char *)a - *(const char *)b; }

static int by_letters(const void *a, const void *b) {
  char x[4], y[4];
  qsort(memcpy(x, a, 4), 3, 1, by_char);
  qsort(memcpy(y, b, 4), 3, 1, by_char);
  return strcmp(x, y);
}

char words[][4] = {"zoo", "tab", "cab", "dog", "bee"};

int main(void) {
  qsort(words, 5, 4, by_letters);
  for (int i = 0; i < 5; i++) puts(words[i]);
}

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct person {
  char name[6];
  char age;
} people[] = {{"eve", 30}, {"bob", 25}, {"dan", 31}, {"amy", 19}};

static int by_age(const void *a, const void *b) {
  return ((const struct person *)a)->age - ((const struct person *)b)->age;
}

static int by_text(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

int main(void) {
  char local[] = "cat", *words[] = {"zoo", local, people[0].name, "ant"};
  qsort(people, 4, sizeof *people, by_age);
  qsort(words, 4, sizeof *words, by_text);
  for (int i = 0; i < 4; i++) printf("%s %s\n", people[i].name, words[i]);
}

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct entry {
  struct entry *next;
  char *word;
  int count;
} *buckets[7];

int main(void) {
  char text[] = "the cat and the dog and the bird, the end";
  for (char *word = strtok(text, " ,"); word; word = strtok(NULL, " ,")) {
    struct entry **at = &buckets[(word[0] + strlen(word)) % 7];
    while (*at && strcmp((*at)->word, word)) at = &(*at)->next;
    if (!*at) {
      *at = calloc(1, sizeof **at);
      (*at)->word = strdup(word);
    }
    (*at)->count++;
  }
  for (int i = 0; i < 7; i++)
    for (struct entry *e = buckets[i]; e; e = e->next) printf("%s %d\n", e->word, e->count);
}

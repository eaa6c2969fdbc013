#include <stdio.h>
#include <stdlib.h>

struct node {
  struct node *next;
  int value;
};
struct node last = {NULL, 1};
static const struct node fixed = {&last, 2};
volatile int seed = 3;

int main(void) {
  struct node local = {(struct node *)&fixed, seed}, *heap = malloc(sizeof *heap);
  *heap = (struct node){&local, seed + 1};
  struct node first = {heap, 5};
  for (const struct node *n = &first; n; n = n->next) printf("%d\n", n->value);
  free(heap);
}

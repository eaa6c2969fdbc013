#include <stdio.h>
#include <stdlib.h>

struct tree {
  struct tree *side[2];
  int key;
};

volatile int n = 60;

static struct tree *insert(struct tree *t, int key) {
  if (!t) return t = calloc(1, sizeof *t), t->key = key, t;
  t->side[key > t->key] = insert(t->side[key > t->key], key);
  return t;
}

static int drain(struct tree *t) {
  if (!t) return 0;
  int left = drain(t->side[0]);
  printf("%d ", t->key);
  int right = drain(t->side[1]);
  free(t);
  return 1 + (left > right ? left : right);
}

int main(void) {
  struct tree *root = NULL;
  for (int i = 1; i <= n; i++) root = insert(root, i * 38 % 61);
  printf("height %d\n", drain(root));
}

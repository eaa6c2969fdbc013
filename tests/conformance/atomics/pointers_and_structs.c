#include <stdatomic.h>
#include <stdio.h>

struct node {
  struct node *next;
  int value;
} pool[2];

_Atomic(struct node *) head;

struct pair {
  short a, b;
};
_Atomic struct pair both;

__attribute__((noinline)) void push(struct node *n, int value) {
  n->value = value;
  n->next = atomic_load(&head);
  while (!atomic_compare_exchange_weak(&head, &n->next, n)) {
  }
}

int main(void) {
  struct node local;
  push(pool, 1);
  push(&local, 2);
  push(pool + 1, 3);
  for (struct node *n = atomic_exchange(&head, NULL); n; n = n->next) printf("%d\n", n->value);
  both = (struct pair){4, -5};
  struct pair p = both;
  printf("%d %d\n", p.a, p.b);
}

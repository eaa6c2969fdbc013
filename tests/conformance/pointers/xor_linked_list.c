#include <stdint.h>
#include <stdio.h>

struct node {
  uintptr_t link;
  int value;
} pool[3];

volatile int count = 6;

int main(void) {
  struct node local[3], *order[8] = {NULL};
  for (int i = 0; i < count; i++) order[i + 1] = i % 2 ? &pool[i / 2] : &local[i / 2];
  for (int i = 1; i <= count; i++) *order[i] = (struct node){(uintptr_t)order[i - 1] ^ (uintptr_t)order[i + 1], i * i};
  for (struct node *before = NULL, *at = order[count], *next; at; before = at, at = next) {
    printf("%d\n", at->value);
    next = (struct node *)(at->link ^ (uintptr_t)before);
  }
}

#include <stdio.h>
#include <stdlib.h>

struct node {
  struct node *next;
  int value;
};

volatile int n = 100;

int main(void) {
  struct node *head = NULL;
  for (int i = 0; i < n; i++) {
    struct node **at = &head, *node = malloc(sizeof *node);
    node->value = i * 61 % 101;
    while (*at && (*at)->value < node->value) at = &(*at)->next;
    node->next = *at;
    *at = node;
  }
  for (struct node *next; head; head = next) {
    next = head->next;
    printf("%d ", head->value);
    free(head);
  }
  puts("");
}

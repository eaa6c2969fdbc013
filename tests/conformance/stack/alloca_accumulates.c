#include <alloca.h>
#include <stdio.h>

struct node {
  struct node *next;
  int value;
};

volatile int n = 20;

int main(void) {
  struct node *head = NULL;
  for (int i = 0; i < n; i++) {
    struct node *node = alloca(sizeof *node);
    *node = (struct node){head, i * i};
    head = node;
  }
  for (; head; head = head->next) printf("%d\n", head->value);
}

#include <stdio.h>

struct tree {
  const char *name;
  const struct tree *children[2];
};
static const struct tree root = {
    "root", {&(const struct tree){"left", {NULL, &(const struct tree){"leaf"}}}, &(const struct tree){"right"}}};
volatile int start = 0;

int main(void) {
  const struct tree *stack[8] = {&root};
  for (int top = start + 1; top;) {
    const struct tree *t = stack[--top];
    puts(t->name);
    for (int i = 0; i < 2; i++)
      if (t->children[i]) stack[top++] = t->children[i];
  }
}

#include <stddef.h>
#include <stdio.h>

struct link {
  struct link *next;
};

struct item {
  int key;
  char name[5];
  struct link link;
} global = {1, "one", {NULL}};

__attribute__((noinline)) struct item *owner(struct link *link) {
  return (struct item *)((char *)link - offsetof(struct item, link));
}

int main(void) {
  struct item local = {2, "two", {&global.link}};
  for (struct link *volatile at = &local.link; at; at = at->next) printf("%d %s\n", owner(at)->key, owner(at)->name);
}

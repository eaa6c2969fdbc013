#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct holder {
  int *p;
  void (*f)(void);
};
struct holder untouched;

int main(void) {
  struct holder cleared;
  memset(&cleared, 0, sizeof cleared);
  int local = 1;
  int *volatile p = NULL, *volatile q = &local;
  printf("%d %d %d %d\n", !cleared.p, !cleared.f, !untouched.p, !untouched.f);
  printf("%lu %d %d\n", (uintptr_t)p, (uintptr_t)q != 0, (bool)q);
}

#include <stdio.h>

struct ring {
  const struct ring *next;
  int value;
};
extern const struct ring second;
struct ring first = {&second, 1}, alone = {&alone, 9};
const struct ring third = {&first, 3}, second = {&third, 2};
volatile int steps = 8;

int main(void) {
  const struct ring *at = &first;
  for (int i = 0; i < steps; i++, at = at->next) {
    printf("%d\n", at->value);
    if (i == 4) first.next = &alone;
  }
}

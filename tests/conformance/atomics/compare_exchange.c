#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>

atomic_int word = 5;
atomic_ulong wide = 1UL << 40;
atomic_flag flag = ATOMIC_FLAG_INIT;

int main(void) {
  int expected = 4;
  bool first = atomic_compare_exchange_strong(&word, &expected, 9),
       second = atomic_compare_exchange_strong(&word, &expected, 9);
  unsigned long seen = 0;
  while (!atomic_compare_exchange_weak(&wide, &seen, seen * 3)) {
  }
  bool was = atomic_flag_test_and_set(&flag), is = atomic_flag_test_and_set(&flag);
  atomic_flag_clear(&flag);
  printf("%d %d %d %d %lx %d %d %d\n", first, second, expected, word, wide, was, is, atomic_flag_test_and_set(&flag));
}

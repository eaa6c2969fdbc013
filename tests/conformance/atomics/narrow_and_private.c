#include <stdatomic.h>
#include <stdio.h>

_Thread_local atomic_flag flag = ATOMIC_FLAG_INIT;

__attribute__((noinline)) int bump(atomic_char *p) { return atomic_fetch_add(p, 1); }

int main(void) {
  int was = atomic_flag_test_and_set(&flag), is = atomic_flag_test_and_set(&flag);
  atomic_char one = 5, three[3] = {1, 2, 3};
  int first = bump(&one), last = bump(&three[2]);
  printf("%d %d %d %d %d %d\n", was, is, first, one, last, three[2]);
}

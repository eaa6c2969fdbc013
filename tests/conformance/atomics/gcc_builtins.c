#include <stdio.h>

int word = 12;
long wide;
volatile int amount = 5;

int main(void) {
  int a = __sync_fetch_and_add(&word, amount), b = __sync_val_compare_and_swap(&word, 17, 3),
      c = __atomic_nand_fetch(&word, 6, __ATOMIC_ACQ_REL), d = __sync_lock_test_and_set(&word, 1);
  __sync_lock_release(&word);
  __atomic_store_n(&wide, -1, __ATOMIC_RELEASE);
  printf("%d %d %d %d %d %ld\n", a, b, c, d, word, __atomic_sub_fetch(&wide, 1L << 40, __ATOMIC_SEQ_CST));
}

#include <stdatomic.h>
#include <stdio.h>

volatile int n = 4;
int shared;

int main(void) {
  for (int i = 0; i < n; i++) {
    shared += i;
    atomic_signal_fence(memory_order_seq_cst);
    atomic_thread_fence(memory_order_acquire);
    __sync_synchronize();
  }
  printf("%d\n", shared);
}

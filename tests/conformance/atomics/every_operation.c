#include <stdatomic.h>
#include <stdio.h>

#define TRY(type)                                                                                                      \
  do {                                                                                                                 \
    static _Atomic type x = 100;                                                                                       \
    long a = atomic_fetch_add(&x, amount), b = atomic_fetch_sub(&x, 300), c = atomic_fetch_or(&x, 0x41),               \
         d = atomic_fetch_and(&x, ~6), e = atomic_fetch_xor(&x, amount), f = atomic_exchange(&x, -2);                  \
    printf("%ld %ld %ld %ld %ld %ld %ld\n", a, b, c, d, e, f, (long)atomic_load(&x));                                  \
  } while (0)
volatile int amount = 77;

int main(void) {
  TRY(signed char);
  TRY(unsigned short);
  TRY(int);
  TRY(unsigned);
  TRY(long);
}

// rusticl 22.3 inlines every call, noinline or not, so building this would make a billion copies of f0.
#define TWICE(name, next)                                                                                              \
  __attribute__((noinline)) long name(long x) { return x < 0 ? next(x) + next(x + 1) : next(x + 1); }
#define FIVE_LEVELS(name, next)                                                                                        \
  TWICE(name##a, next) TWICE(name##b, name##a) TWICE(name##c, name##b) TWICE(name##d, name##c) TWICE(name, name##d)

__attribute__((noinline)) long f0(long x) { return x; }
FIVE_LEVELS(f5, f0)
FIVE_LEVELS(f10, f5)
FIVE_LEVELS(f15, f10)
FIVE_LEVELS(f20, f15)
FIVE_LEVELS(f25, f20)
FIVE_LEVELS(f30, f25)

__kernel void bug(volatile __global long *data) {
  data[0] = f30(data[2]);
  data[1] = 30;
}

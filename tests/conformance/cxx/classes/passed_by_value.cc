#include <cstdio>

volatile int n = 3;

// The host passes each of these in another way: in registers of either kind, split between both, or in memory.
struct Empty {};
struct Bytes {
  char a, b, c;
};
struct Floats {
  float a, b, c;
};
struct Mixed {
  int a;
  float b;
  double c;
};
struct Large {
  long a;
  double b;
  short c;
};
struct Tracked {
  int a, b, c;
  const Tracked *self = this;
  Tracked(int a, int b, int c) : a(a), b(b), c(c) {}
  Tracked(const Tracked &other) : a(other.a), b(other.b), c(other.c + (other.self == &other)) {}
};

template <class T> [[gnu::noinline]] T turn(Empty, T x, int times, T y) {
  x.a += y.b, x.b += y.c, x.c += 1;
  return times == 0 ? x : turn(Empty{}, y, times - 1, x);
}

template <class T> double sum(T x) {
  const T y = turn(Empty{}, x, n, x);
  return x.a + y.a * 10.0 + y.b * 100.0 + y.c * 1000.0;
}

int main() {
  printf("%g %g %g %g %g\n", sum(Bytes{1, 2, 3}), sum(Floats{0.5f, 2, 3}), sum(Mixed{4, 1.5f, 2.25}),
         sum(Large{7, 0.125, 9}), sum(Tracked(1, 2, 3)));
  return 0;
}

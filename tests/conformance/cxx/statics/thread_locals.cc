#include <cstdio>

volatile int n = 5;

struct Generator {
  unsigned state;
  explicit Generator(unsigned seed) : state(seed * 2 + 1) {}
  unsigned next() { return (state = state * 1664525 + 1013904223) >> 20; }
};

thread_local Generator shared(n);
thread_local int draws = 100;

static unsigned draw(int seed) {
  thread_local Generator own(seed + shared.next());
  return draws++, own.next();
}

int main() {
  for (int i = 0; i < n; i++) {
    const unsigned drawn = draw(i);
    printf("%u %u %d\n", drawn, shared.next(), draws);
  }
  return 0;
}

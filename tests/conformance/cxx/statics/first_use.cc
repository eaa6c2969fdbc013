#include <cstdio>

volatile int n = 4;

struct Announced {
  int value;
  explicit Announced(int value) : value(value) { printf("made %d\n", value); }
  ~Announced() { printf("gone %d\n", value); }
};

static int remembered(int x) {
  static int calls;
  if (x % 2 == 0) return ++calls;
  static Announced first(x * 10);
  return first.value += ++calls;
}

template <class T> struct Counter {
  static inline int made = n;
  static T next() {
    static T last = T(made) / 8;
    return made++, last += 1;
  }
};

const Announced early(n), later(early.value + 1);

int main() {
  for (int i = 0; i < n; i++) {
    static Announced in_loop(100 + i);
    printf("%d %d %g\n", remembered(i), Counter<int>::next(), Counter<float>::next());
  }
  printf("%d %d\n", Counter<int>::made, later.value);
  return 0;
}

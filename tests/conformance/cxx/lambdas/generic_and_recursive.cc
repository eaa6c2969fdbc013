#include <cstdio>

volatile int n = 6;

template <class F> struct Recursive {
  F body;
  template <class... Arguments> auto operator()(Arguments... arguments) const { return body(*this, arguments...); }
};
template <class F> Recursive(F) -> Recursive<F>;

int main() {
  const auto compose = [](auto f, auto g) { return [=](auto x) { return f(g(x)); }; };
  const auto twice = [&](auto f) { return compose(f, f); };
  const auto grow = twice(twice([k = n](auto x) { return x * 3 / 2 + k; }));
  printf("%d %g\n", grow(1), grow(1.0));

  int visited = 0;
  const int size = n;
  const Recursive queens{[&](auto &self, unsigned columns, unsigned left, unsigned right) -> int {
    visited++;
    if (columns == (1u << size) - 1) return 1;
    int found = 0;
    for (unsigned bit = 1; bit < 1u << size; bit *= 2)
      if (!(bit & (columns | left | right))) found += self(columns | bit, (left | bit) << 1, (right | bit) >> 1);
    return found;
  }};
  const int solutions = queens(0u, 0u, 0u);
  printf("%d %d\n", solutions, visited);
  return 0;
}

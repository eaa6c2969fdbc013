#include <cstdio>

volatile int n = 4;

struct Spring {
  double stiffness;
  auto live() {
    return [this](double x) { return -stiffness * x; };
  }
  auto frozen() {
    return [*this](double x) { return -stiffness * x; };
  }
};

int main() {
  Spring spring{2};
  const auto live = spring.live();
  const auto frozen = spring.frozen();
  int weights[] = {1, n, 3}, calls = 0;
  auto fibonacci = [a = 0L, b = 1L, &calls]() mutable { return calls++, b += a, a = b - a; };
  const auto weigh = [=](int i) { return [&, i](int x) { return weights[i % 3] * x; }; };
  for (int i = 0; i < n; i++) {
    spring.stiffness += i, weights[1]++;
    auto ahead = fibonacci;
    ahead(), ahead();
    printf("%g %g %ld %ld %d\n", live(0.5), frozen(0.5), fibonacci(), ahead(), weigh(i)(10));
  }
  printf("%d\n", calls);
  return 0;
}

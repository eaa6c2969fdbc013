#include <cstdio>

volatile double target = 7;

template <class T> struct Dual {
  T value, slope;
  Dual(double constant) : value(constant), slope(0) {}
  Dual(T value, T slope) : value(value), slope(slope) {}
  friend Dual operator+(const Dual &a, const Dual &b) { return {a.value + b.value, a.slope + b.slope}; }
  friend Dual operator-(const Dual &a, const Dual &b) { return {a.value - b.value, a.slope - b.slope}; }
  friend Dual operator*(const Dual &a, const Dual &b) {
    return {a.value * b.value, a.slope * b.value + a.value * b.slope};
  }
  friend Dual operator/(const Dual &a, const Dual &b) {
    return {a.value / b.value, (a.slope * b.value - a.value * b.slope) / (b.value * b.value)};
  }
};

template <class T> T residual(T x) { return x * x * x - 2 / (x + 1) - T(target); }

int main() {
  double x = 3;
  for (int i = 0; i < 4; i++) {
    const auto y = residual(Dual<Dual<double>>({x, 1}, {1, 0}));
    const double f = y.value.value, slope = y.value.slope, curvature = y.slope.slope;
    x -= 2 * f * slope / (2 * slope * slope - f * curvature);
    printf("%a %a\n", x, curvature);
  }
  return 0;
}

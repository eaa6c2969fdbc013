#include <cstdio>

volatile int n = 8;

template <class Derived> struct Stepper {
  double run(double y, int steps) {
    for (int i = 0; i < steps; i++) y = static_cast<Derived *>(this)->step(y, 1.0 / steps);
    return y;
  }
};
struct Decay {
  static double slope(double y) { return -2 * y; }
};
struct Logistic {
  double limit = n;
  double slope(double y) const { return y * (limit - y) / 4; }
};

template <class Law> struct Euler : Stepper<Euler<Law>>, private Law {
  double step(double y, double h) { return y + h * this->slope(y); }
};
template <class Law> struct Midpoint : Stepper<Midpoint<Law>>, protected Law {
  int calls = 0;
  double step(double y, double h) { return calls += 2, y + h * Law::slope(y + h / 2 * Law::slope(y)); }
};

int main() {
  Midpoint<Logistic> midpoint;
  printf("%a %a %a\n", Euler<Decay>().run(1, n), Euler<Logistic>().run(1, n), midpoint.run(1, n));
  printf("%d %zu %zu\n", midpoint.calls, sizeof(Midpoint<Decay>), sizeof midpoint);
  return 0;
}

#include <cstdio>
#include <functional>

volatile int n = 8;

using Curve = std::function<double(double)>;

static double cube(double x) { return x * x * x; }
struct Line {
  double slope;
  double at(double x) const { return slope * x; }
};

static double integral(const Curve &curve) {
  double sum = 0;
  for (int i = 0; i < n; i++) sum += curve((i + 0.5) / n);
  return sum / n;
}

int main() {
  Line line{2};
  const double terms[5] = {1, 2, 3, 4, double(n)};
  Curve curves[5] = {cube, std::bind(&Line::at, std::ref(line), std::placeholders::_1),
                     [terms](double x) { return terms[int(x * 5)]; }};
  curves[3] = [outer = curves[0], inner = curves[2]](double x) { return outer(inner(x)); };
  line.slope = 5;
  curves[0].swap(curves[4]);
  for (const Curve &curve : curves) printf("%.17g\n", curve ? integral(curve) : -1);
  std::function<long(int)> factorial = [&](int k) { return k ? k * factorial(k - 1) : 1; };
  printf("%ld %g\n", factorial(n), std::invoke(&Line::at, line, 3));
  return 0;
}

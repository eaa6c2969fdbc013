#include <cmath>
#include <cstdio>

volatile double inputs[] = {0.3, 0.8, 0.55};

template <class T> void show(T x, T *out) {
  const T results[] = {std::sin(x) * std::cos(x),
                       std::tan(x) + std::atan2(x, T(-2)),
                       std::asin(x) - std::acos(x),
                       std::exp(x) + std::expm1(x),
                       std::log(x) * std::log2(x),
                       std::log10(x) + std::log1p(x),
                       std::pow(x, T(2.5)) + T(std::pow(x, 3)),
                       std::cbrt(x) + std::hypot(x, T(1), T(2)),
                       std::tanh(x) + std::asinh(x),
                       std::erf(x) + std::tgamma(x) + std::lgamma(x)};
  for (T result : results) *out++ = result;
}

int main() {
  for (double x : inputs) {
    double wide[10];
    float narrow[10];
    show(x, wide), show(float(x), narrow);
    for (int i = 0; i < 10; i++) printf("%.10f %.3f\n", wide[i], narrow[i]);
    printf("%.10f %.10f\n", std::log(int(x * 10)), std::pow(2, int(x * 10)));
  }
  return 0;
}

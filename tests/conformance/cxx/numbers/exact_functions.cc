#include <cmath>
#include <cstdio>
#include <cstdlib>

volatile double inputs[] = {2.5, -3.5, 0.1, -0.0, 1e-40, 12345.678};

template <class T> void show(T x) {
  int exponent, quotient;
  T whole;
  const T fraction = std::frexp(x, &exponent), part = std::modf(x, &whole), rest = std::remquo(x, T(0.75), &quotient);
  printf("%a %a %a %a %ld %a\n", std::floor(x), std::ceil(x), std::round(x), std::nearbyint(x), std::lround(x),
         std::sqrt(std::abs(x)));
  printf("%a %d %a %a %a %d\n", fraction, exponent, part, whole, rest, quotient % 8);
  printf("%a %a %a %a\n", std::fmod(x, T(0.3)), std::ldexp(x, 5), std::nextafter(x, T(1)), std::fma(x, x, T(-1)));
  printf("%d %d %d %d\n", std::signbit(x), std::fpclassify(x), std::isfinite(1 / x), std::isnan(x / x));
}

int main() {
  for (double x : inputs) {
    show(x), show(float(x));
    const auto [quotient, rest] = std::div(long(x * 10), 7L);
    printf("%ld %ld %d\n", quotient, rest, std::abs(int(x)));
  }
  return 0;
}

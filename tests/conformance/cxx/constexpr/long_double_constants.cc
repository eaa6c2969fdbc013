#include <cmath>
#include <cstdio>
#include <limits>

volatile double x = 0.75;

template <class T> constexpr T pi = T(3.14159265358979323846264338327950288L);
constexpr long double factorial(int k) { return k ? k * factorial(k - 1) : 1; }
template <int k> constexpr double inverse_factorial = double(1 / factorial(k));
const long double weights[] = {1.0L / 3, 2.0L / 7, 5.0L / 11};

int main() {
  printf("%a %a\n", x * pi<double>, float(x) * pi<float>);
  printf("%a\n", x * inverse_factorial<3> + x * inverse_factorial<23> * 1e20);
  printf("%a\n", x * double((1 + 0x1p-60L) - 1));
  printf("%a\n", x * double(std::sqrt(2.0L) * std::log(10.0L)));
  printf("%a\n", x * double(std::numeric_limits<long double>::epsilon()));
  for (int i = 0; i < 4 * x; i++) printf("%a\n", x * double(weights[i]));
  return 0;
}

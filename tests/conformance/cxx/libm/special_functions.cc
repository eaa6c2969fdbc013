#include <cmath>
#include <cstdio>

volatile double inputs[] = {0.3, 0.85};
volatile unsigned degree = 4;

int main() {
  for (double x : inputs) {
    printf("%.9f %.9f %.9f\n", std::legendre(degree, x), std::hermite(degree, x), std::laguerre(degree, x));
    printf("%.9f %.9f\n", std::assoc_legendre(degree, 2, x), std::sph_legendre(degree, 1, x));
    printf("%.9f %.9f %.9f\n", std::beta(x, 2.5), std::comp_ellint_1(x), std::expint(x));
    printf("%.9f %.9f\n", std::cyl_bessel_j(1.0, 9 * x), std::sph_bessel(degree, 9 * x));
  }
  return 0;
}

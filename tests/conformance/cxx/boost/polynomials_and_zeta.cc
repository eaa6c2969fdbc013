#define BOOST_MATH_PROMOTE_DOUBLE_POLICY false
#include <boost/math/special_functions/hermite.hpp>
#include <boost/math/special_functions/legendre.hpp>
#include <boost/math/special_functions/spherical_harmonic.hpp>
#include <boost/math/special_functions/zeta.hpp>
#include <cstdio>

volatile double inputs[] = {0.25, -0.7, 0.6};
volatile int degree = 5;

int main() {
  namespace math = boost::math;
  for (double x : inputs) {
    printf("%.9f %.9f %.9f\n", math::legendre_p(degree, x), math::legendre_q(degree, x), math::hermite(degree, x));
    printf("%.9f %.9f\n", math::spherical_harmonic(degree, 2, x, 0.4).imag(), math::zeta(x * degree));
  }
  return 0;
}

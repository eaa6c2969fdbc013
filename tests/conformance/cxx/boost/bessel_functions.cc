#define BOOST_MATH_PROMOTE_DOUBLE_POLICY false
#include <boost/math/special_functions/bessel.hpp>
#include <cstdio>

volatile double inputs[] = {0.4, 3.1, 11.5};

int main() {
  namespace math = boost::math;
  for (double x : inputs) {
    printf("%.9f %.9f %.9f\n", math::cyl_bessel_j(2, x), math::cyl_bessel_j(0.75, x), math::cyl_neumann(1, x));
    printf("%.7f %.9f %.9f\n", math::cyl_bessel_i(0, x), math::cyl_bessel_k(1, x), math::sph_bessel(3, x));
  }
  return 0;
}

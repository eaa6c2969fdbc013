#define BOOST_MATH_PROMOTE_DOUBLE_POLICY false
#include <boost/math/special_functions/ellint_1.hpp>
#include <boost/math/special_functions/ellint_2.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/expint.hpp>
#include <cstdio>

volatile double inputs[] = {0.05, 0.6, 0.97};

int main() {
  namespace math = boost::math;
  for (double x : inputs) {
    printf("%.9f %.9f %.9f\n", math::erf(3 * x), math::erf_inv(x), math::erfc_inv(x / 1000));
    printf("%.9f %.9f %.9f %.9f\n", math::ellint_1(x), math::ellint_2(x, 1.2), math::expint(5 * x), math::expint(2, x));
  }
  return 0;
}

#define BOOST_MATH_PROMOTE_DOUBLE_POLICY false
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cstdio>

volatile double inputs[] = {0.3, 2.6, 7};

int main() {
  namespace math = boost::math;
  for (double x : inputs) {
    printf("%.9f %.9f %.9f\n", math::tgamma(x), math::lgamma(x), math::digamma(x));
    printf("%.9f %.9f %.9f\n", math::gamma_p(2.5, x), math::beta(x, 1.5), math::ibeta(x, 3.5, 0.4));
    printf("%.0f %.0f\n", math::factorial<double>(unsigned(2 * x)),
           math::binomial_coefficient<double>(20, unsigned(x)));
  }
  return 0;
}

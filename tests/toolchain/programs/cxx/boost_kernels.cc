#define BOOST_MATH_PROMOTE_DOUBLE_POLICY false
#include <oclkit/kernel.h>

#include <boost/math/special_functions/bessel.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>

OCL_KERNEL void special(ocl_index i, const double *x, double *out) {
  out[i] = boost::math::tgamma(x[i]) + boost::math::erf_inv(x[i] / 10) + boost::math::cyl_bessel_j(1, x[i]);
}

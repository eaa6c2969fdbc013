// Two loops written with classes, std::array and lambdas. twins.c has them in plain C.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <oclkit/kernel.h>
struct Vec {
  std::array<float, 3> c;
  template <class F> static Vec of(F f) { return {{f(0), f(1), f(2)}}; }
  friend Vec operator-(Vec a, Vec b) {
    return of([&](int k) { return a.c[k] - b.c[k]; });
  }
  friend Vec operator*(Vec a, float s) {
    return of([&](int k) { return a.c[k] * s; });
  }
  Vec &operator+=(const Vec &b) {
    std::transform(c.begin(), c.end(), b.c.begin(), c.begin(), std::plus<>());
    return *this;
  }
  float dot(const Vec &b) const { return std::inner_product(c.begin(), c.end(), b.c.begin(), 0.0f); }
};
OCL_KERNEL void forces_cxx(ocl_index i, int n, const Vec *x, Vec *f) {
  Vec sum{};
  const Vec own = x[i];
  std::for_each(x, x + n, [&](const Vec &other) {
    const Vec d = other - own;
    const float r2 = d.dot(d) + 0.01f;
    sum += d * (1 / (r2 * std::sqrt(r2)));
  });
  f[i] = sum;
}
OCL_KERNEL void push_cxx(ocl_index i, float dt, const Vec *v, Vec *x) { x[i] += v[i] * dt; }

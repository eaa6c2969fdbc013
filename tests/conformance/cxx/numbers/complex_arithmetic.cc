#include <complex>
#include <cstdio>

using namespace std::complex_literals;

volatile int n = 6;

template <class T> std::complex<T> toward_a_root(std::complex<T> z) { return z - (z * z * z - T(1)) / (T(3) * z * z); }

int main() {
  std::complex<double> z = -0.7 + 0.1i * double(n);
  std::complex<float> w(z);
  std::complex<int> gaussian(1, 0);
  for (int i = 0; i < n; i++) {
    z = toward_a_root(z), w = toward_a_root(std::conj(w));
    gaussian *= std::complex<int>(2, i);
    printf("%a %a %a %a %a %d %d\n", z.real(), z.imag(), w.real(), w.imag(), std::norm(z), gaussian.imag(),
           z == 1.0 / (1.0 / z));
  }
  const std::complex<double> huge(1e300 * n, 1e300), ratio = huge / std::conj(huge);
  printf("%a %a\n", reinterpret_cast<const double(&)[2]>(ratio)[0], ratio.imag());
  return 0;
}

#include <complex>
#include <cstdio>

volatile double inputs[] = {0.4, -1.3};

int main() {
  for (double x : inputs) {
    const std::complex<double> z(x, 0.7);
    const std::complex<float> w(z);
    for (const auto &y :
         {std::exp(z), std::log(z), std::sqrt(z), std::pow(z, z), std::pow(z, 3), std::pow(2.0, z), std::sin(z),
          std::tanh(z), std::acos(z), std::polar(std::abs(z), 2 * std::arg(z)), std::proj(z)})
      printf("%.9f %.9f\n", y.real(), y.imag());
    for (const auto &y :
         {std::exp(w), std::sqrt(w), std::pow(w, w), std::cos(w), std::polar(std::abs(w), 2 * std::arg(w))})
      printf("%.3f %.3f\n", y.real(), y.imag());
  }
  return 0;
}

#include <complex>
#include <cstdio>
#include <vector>

volatile int n = 16;

using Signal = std::vector<std::complex<double>>;

static Signal transform(const Signal &signal) {
  const std::size_t half = signal.size() / 2;
  if (half == 0) return signal;
  Signal parts[2], result(2 * half);
  for (std::size_t i = 0; i < 2 * half; i++) parts[i % 2].push_back(signal[i]);
  for (Signal &part : parts) part = transform(part);
  for (std::size_t k = 0; k < half; k++) {
    const auto turned = std::polar(1.0, -M_PI * k / half) * parts[1][k];
    result[k] = parts[0][k] + turned, result[k + half] = parts[0][k] - turned;
  }
  return result;
}

int main() {
  Signal signal;
  for (int i = 0; i < n; i++) signal.emplace_back(1.0 / (i + 1), i * i % 7 / 3.0);
  for (const auto &z : transform(signal)) printf("%.9f %.9f\n", z.real(), z.imag());
  return 0;
}

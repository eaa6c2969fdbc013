#include <cstdint>
#include <cstdio>
#include <limits>

volatile int one = 1;

template <class T> void measure_real() {
  using Limits = std::numeric_limits<T>;
  T epsilon = one, least = one, most = Limits::max() / one;
  int digits = 1;
  while (T(1 + epsilon / 2) > 1) epsilon /= 2, digits++;
  while (least / 2 > 0) least /= 2;
  const T nan = Limits::quiet_NaN() * one;
  printf("%d %d %d %d %d\n", epsilon == Limits::epsilon(), digits - Limits::digits, least == Limits::denorm_min(),
         most * 2 == Limits::infinity(), nan == nan);
  printf("%a %a\n", Limits::lowest() / (one + 2), Limits::min() / (one + 2));
}

template <class T> long saturated(long x) {
  using Limits = std::numeric_limits<T>;
  return x < long(Limits::min()) ? Limits::min() : x > long(Limits::max()) ? Limits::max() : T(x);
}

int main() {
  measure_real<float>(), measure_real<double>();
  for (long x = one; x < 1L << 40; x *= -300)
    printf("%ld %ld %ld %ld %ld\n", saturated<char>(x), saturated<std::uint16_t>(x), saturated<wchar_t>(x),
           saturated<unsigned>(x), saturated<bool>(x));
  return 0;
}

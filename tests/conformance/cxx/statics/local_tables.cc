#include <cstdio>
#include <vector>

volatile int n = 60;

static const std::vector<int> &primes() {
  static const std::vector<int> found = [] {
    std::vector<int> list;
    for (int k = 2; k < n; k++) {
      bool is_prime = true;
      for (int prime : list) is_prime &= k % prime != 0;
      if (is_prime) list.push_back(k);
    }
    return list;
  }();
  return found;
}

template <int power> long sum_of_powers() {
  static const long sum = [] {
    long total = 0;
    if constexpr (power > 0) total = sum_of_powers<power - 1>();
    for (int prime : primes()) total = total * power % 100003 + prime;
    return total;
  }();
  return sum;
}

int main() {
  for (int i = 0; i < 3; i++) printf("%ld %ld %d\n", sum_of_powers<3>(), sum_of_powers<1>(), primes()[i * 5]);
  return 0;
}

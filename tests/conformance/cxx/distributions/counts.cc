#include <cstdio>
#include <random>

volatile int n = 5;

template <class Distribution> long total(Distribution distribution) {
  std::mt19937 engine(n);
  long sum = 0;
  for (int i = 0; i < 20; i++) sum += distribution(engine);
  return sum;
}

// Small and large means take different methods.
int main() {
  for (int size : {int(n), n * 40}) {
    printf("%ld %ld\n", total(std::poisson_distribution<>(size)), total(std::binomial_distribution<>(size, 0.3)));
    printf("%ld %ld\n", total(std::geometric_distribution<>(1.0 / size)),
           total(std::negative_binomial_distribution<>(size, 0.6)));
  }
  return 0;
}

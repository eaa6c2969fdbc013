#include <cstdio>
#include <random>

volatile double shape = 2.5;

template <class Distribution> double mean(Distribution distribution) {
  std::minstd_rand engine(unsigned(shape * 1000));
  double sum = 0;
  for (int i = 0; i < 12; i++) sum += distribution(engine);
  return sum / 12;
}

int main() {
  printf("%.9f %.3f\n", mean(std::normal_distribution<>(1, shape)), mean(std::normal_distribution<float>(shape, 1)));
  printf("%.9f %.9f\n", mean(std::exponential_distribution<>(shape)),
         mean(std::lognormal_distribution<>(0, 1 / shape)));
  printf("%.9f %.9f\n", mean(std::gamma_distribution<>(shape, 2)), mean(std::gamma_distribution<>(1 / shape, 2)));
  printf("%.9f %.9f\n", mean(std::weibull_distribution<>(shape)), mean(std::extreme_value_distribution<>(shape)));
  printf("%.9f %.9f\n", mean(std::cauchy_distribution<>(shape)), mean(std::chi_squared_distribution<>(shape)));
  printf("%.9f %.9f\n", mean(std::student_t_distribution<>(shape)), mean(std::fisher_f_distribution<>(shape, 9)));
  return 0;
}

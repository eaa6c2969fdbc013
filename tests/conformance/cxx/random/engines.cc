#include <cstdio>
#include <random>

volatile unsigned seed = 2024;

template <class Engine> unsigned long draw() {
  Engine engine(seed), copy = engine;
  engine.discard(seed % 100);
  unsigned long sum = engine == copy;
  for (int i = 0; i < 40; i++) sum = sum * 3 + engine();
  return sum;
}

int main() {
  printf("%lx %lx %lx\n", draw<std::minstd_rand>(), draw<std::minstd_rand0>(), draw<std::knuth_b>());
  printf("%lx %lx\n", draw<std::ranlux24>(), draw<std::ranlux48_base>());
  printf("%lx\n", draw<std::independent_bits_engine<std::minstd_rand, 50, unsigned long>>());
  printf("%lx\n", draw<std::linear_congruential_engine<unsigned long, 3512401965023503517, 0, (1UL << 63) - 25>>());
  return 0;
}

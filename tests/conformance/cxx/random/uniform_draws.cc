#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>

volatile int n = 10;

template <class Engine> void draw(Engine engine) {
  std::uniform_int_distribution<int> die(-3, n);
  std::uniform_int_distribution<long> large(0, long(n) << 40);
  std::uniform_real_distribution<double> real(-1, n);
  std::uniform_real_distribution<float> unit;
  std::bernoulli_distribution coin(3.0 / n);
  for (int i = 0; i < 4; i++) {
    printf("%d ", die(engine)), printf("%ld ", large(engine)), printf("%a ", real(engine));
    printf("%a ", unit(engine)), printf("%d\n", coin(engine));
  }
  char cards[16] = {}, hand[5] = {};
  std::iota(cards, cards + n, 'a');
  std::shuffle(cards, cards + n, engine);
  std::sample(cards, cards + n, hand, 4, engine);
  printf("%s %s\n", cards, hand);
}

int main() {
  draw(std::default_random_engine(n)), draw(std::mt19937_64(n));
  return 0;
}

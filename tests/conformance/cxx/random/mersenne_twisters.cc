#include <cstdio>
#include <random>

volatile int seed = 7;

int main() {
  std::seed_seq sequence{1, int(seed), 3};
  std::mt19937 narrow(sequence);
  std::mt19937_64 wide(narrow());
  for (int round = 0; round < 4; round++) {
    narrow.discard(seed * 40), wide.discard(seed * 20);
    printf("%lx %lx\n", narrow(), wide());
  }
  printf("%a %a\n", std::generate_canonical<double, 53>(narrow), std::generate_canonical<float, 24>(wide));
  return 0;
}

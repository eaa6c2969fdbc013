#include <bitset>
#include <cstdio>
#include <valarray>

volatile int n = 12;

int main() {
  std::valarray<double> heat(0.0, n);
  heat[std::slice(1, 3, 4)] = 9;
  for (int step = 0; step < 4; step++) heat += 0.2 * (heat.cshift(1) + heat.shift(-1) - 2.0 * heat);
  heat[heat < 2.0] = 0;
  printf("%a %a\n", heat.sum(), heat.max());

  std::bitset<150> cells;
  cells.set(n * 6);
  for (int step = 0; step < 5 * n; step++) cells = (cells << 1) ^ (cells | cells >> 1);
  printf("%zu %d %lx\n", cells.count(), cells.test(n + 1), (cells >> 100).to_ulong());
  return 0;
}

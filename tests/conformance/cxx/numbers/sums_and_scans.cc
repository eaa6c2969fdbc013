#include <cstdio>
#include <functional>
#include <numeric>

volatile int n = 11;

int main() {
  int numbers[16], sums[16], steps[16];
  double parts[16];
  const int size = n;
  std::iota(numbers, numbers + size, -3);
  std::partial_sum(numbers, numbers + size, sums, [](int sum, int x) { return sum * 2 + x; });
  std::adjacent_difference(sums, sums + size, steps);
  std::transform_inclusive_scan(steps, steps + size, parts, std::plus<>(), [](int x) { return 1.0 / x; });
  std::exclusive_scan(numbers, numbers + size, numbers, 100);
  for (int i = 0; i < size; i++) printf("%d %d %a %d\n", numbers[i], steps[i], parts[i], std::gcd(sums[i], 360));
  printf("%a %a\n", std::accumulate(parts, parts + size, 0.0f), std::inner_product(parts, parts + size, sums, 0.5));
  printf("%a %ld %ld\n", std::reduce(parts, parts + size), std::transform_reduce(sums, sums + size, steps, 0L),
         std::accumulate(numbers, numbers + 5, 1L, std::lcm<long, long>));
  return 0;
}

#include <algorithm>
#include <cstdio>
#include <iterator>
#include <vector>

volatile int n = 12;

int main() {
  std::vector<long> squares, triangles, out;
  for (long i = 0; i < n; i++) squares.push_back(i * i), triangles.push_back(i * (i + 1) / 2);
  const auto show = [&] {
    for (long x : out) printf("%ld ", x);
    printf("\n");
    out.clear();
  };
  std::set_intersection(squares.begin(), squares.end(), triangles.begin(), triangles.end(), std::back_inserter(out)),
      show();
  std::set_symmetric_difference(squares.begin(), squares.end(), triangles.begin(), triangles.end(),
                                std::back_inserter(out)),
      show();
  std::merge(squares.rbegin(), squares.rend(), triangles.rbegin(), triangles.rend(), std::back_inserter(out),
             std::greater<>());
  std::make_heap(out.begin(), out.end(), std::greater<>());
  for (int i = 0; i < n; i++) {
    std::pop_heap(out.begin(), out.end(), std::greater<>());
    out.back() += 50;
    std::push_heap(out.begin(), out.end(), std::greater<>());
  }
  show();
  return 0;
}

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <functional>

volatile int n = 5;
const double grid[] = {0, 0.5, 0.5, 0.5, 1.25, 2, 3.5, 8};
const char *volatile text = "she sells sea shells by the sea shore";

int main() {
  for (int i = 0; i < n; i++) {
    const double x = std::clamp(i * i / 2.0, 0.25, 6.0);
    const auto [low, high] = std::equal_range(std::begin(grid), std::end(grid), x);
    printf("%td %td %d %g\n", low - grid, high - grid, std::binary_search(grid, grid + 8, x),
           std::max({x, 1.0, grid[i]}));
  }
  const char *begin = text, *end = begin + std::strlen(begin), word[] = "sea sh";
  const auto [least, most] = std::minmax_element(begin, end);
  printf("%td %td %td %td\n", least - begin, most - begin, std::adjacent_find(begin, end) - begin,
         std::count(begin, end, 's'));
  printf("%td %td %td\n", std::search(begin, end, std::boyer_moore_horspool_searcher(word, word + 6)) - begin,
         std::find_end(begin, end, word, word + n) - begin, std::mismatch(begin, end, begin + 14, end).first - begin);
  printf("%d %d\n", std::all_of(begin, end, [](char c) { return c >= ' '; }),
         std::lexicographical_compare(begin, end, word, word + n));
  return 0;
}

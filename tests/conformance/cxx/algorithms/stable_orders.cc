#include <algorithm>
#include <cstdio>
#include <utility>

volatile int n = 40;

int main() {
  std::pair<int, char> items[48];
  const auto end = items + n;
  for (int i = 0; i < n; i++) items[i] = {i * 7 % 9, char('A' + i)};
  const auto show = [&] {
    std::for_each(items, end, [&](const auto &item) { printf("%c", item.second); });
    printf("\n");
  };
  const auto by_key = [](const auto &a, const auto &b) { return a.first < b.first; };
  std::stable_sort(items, end, by_key);
  show();
  const auto middle = std::stable_partition(items, end, [](const auto &item) { return item.second % 3 == 0; });
  show();
  std::inplace_merge(items, middle, end, by_key);
  show();
  return 0;
}

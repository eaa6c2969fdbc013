#include <cstdio>
#include <map>
#include <set>

volatile int n = 300;

int main() {
  std::map<int, int> counts;
  std::multiset<int> window;
  unsigned state = n, trace = 0;
  for (int i = 0; i < n; i++) {
    const int key = (state = state * 1664525 + 1013904223) >> 26;
    if (++counts[key] == 3) counts.erase(key);
    window.insert(key);
    if (i % 3 == 2) window.erase(i % 2 ? window.begin() : window.find(key));
    const auto above = counts.lower_bound(key);
    trace = trace * 31 + (above == counts.begin() ? 0 : std::prev(above)->first) + *window.rbegin();
  }
  const std::map<int, int> copy = counts;
  for (const auto &[key, count] : copy) printf("%d:%d ", key, count);
  printf("%x %zu %zu\n", trace, window.size(), window.count(40));
  while (!counts.empty()) printf("%d ", counts.extract(std::next(counts.begin(), counts.size() / 2)).key());
  printf("\n");
  return 0;
}

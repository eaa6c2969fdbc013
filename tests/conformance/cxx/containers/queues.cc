#include <cstdio>
#include <deque>
#include <queue>
#include <stack>

volatile int n = 150;

int main() {
  std::deque<long> window;
  std::priority_queue<std::pair<long, int>> peaks;
  std::stack<int> rising;
  for (int i = 0; i < n; i++) {
    const long value = i * i * 31 % 257;
    if (value % 3)
      window.push_back(value);
    else
      window.push_front(-value);
    if (i % 5 == 4) window.pop_front();
    peaks.emplace(window[window.size() / 2], i);
    while (!rising.empty() && rising.top() > value) rising.pop();
    rising.push(int(value));
  }
  for (int i = 0; i < 6; i++, peaks.pop()) printf("%ld@%d ", peaks.top().first, peaks.top().second);
  printf("%zu %ld %zu\n", window.size(), window.at(n / 2), rising.size());
  return 0;
}

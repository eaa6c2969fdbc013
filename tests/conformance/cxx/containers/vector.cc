#include <cstdio>
#include <vector>

volatile int n = 9;

int main() {
  std::vector<int> numbers;
  const auto show = [&] {
    for (int x : numbers) printf("%d ", x);
    printf("of %zu\n", numbers.capacity());
  };
  for (int i = 0; i < n; i++) numbers.insert(numbers.begin() + i / 2, i * i);
  show();
  numbers.erase(numbers.begin() + 1, numbers.begin() + n / 2), show();
  numbers.insert(numbers.end() - 2, n / 3, numbers.at(1)), show();
  numbers.shrink_to_fit(), numbers.resize(n + 3), show();
  std::vector<int> other(numbers.rbegin() + 2, numbers.rend());
  numbers.assign({1, n, 3});
  numbers.swap(other), show();
  printf("%d %d\n", numbers < other, numbers == std::vector<int>(numbers));
  return 0;
}

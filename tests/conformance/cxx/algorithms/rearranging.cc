#include <algorithm>
#include <cstdio>

volatile int n = 14;

int main() {
  short numbers[16] = {};
  short *end = std::generate_n(numbers, n, [k = 0]() mutable { return k++, short(k * k / 7 % 10); });
  const auto show = [&] {
    for (const short *next = numbers; next != end; next++) printf("%d ", *next);
    printf("\n");
  };
  std::rotate(numbers, numbers + n / 3, end), show();
  end = std::unique(numbers, end), show();
  end = std::copy_backward(numbers, end, end + 1) + (end - numbers), show();
  std::reverse(numbers + 2, end), show();
  end = std::remove_if(numbers, end, [](short x) { return x == 1; }), show();
  std::replace(numbers, std::partition(numbers, end, [](short x) { return x % 2; }), 7, -7), show();
  for (int i = 0; i < 10 * n; i++) std::next_permutation(numbers, end);
  show();
  return 0;
}

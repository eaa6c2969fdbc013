#include <algorithm>
#include <cstdio>
#include <functional>

volatile int n = 70;

struct Entry {
  short key;
  char tag;
};

int main() {
  Entry entries[80];
  float values[80];
  const int size = n;
  for (int i = 0; i < size; i++) entries[i] = {short(i * i % 11), char('0' + i)}, values[i] = i * 37 % 71 / 4.0f;
  std::sort(entries, entries + size, [](Entry a, Entry b) { return a.key < b.key; });
  for (int i = 0; i < size; i++) printf("%c", entries[i].tag);
  std::nth_element(values, values + size / 2, values + size);
  printf(" %g", values[size / 2]);
  std::partial_sort(values, values + 4, values + size, std::greater<>());
  printf(" %g %d\n", values[3], int(std::is_sorted_until(values, values + size, std::greater<>()) - values));
  return 0;
}

#include <cstdio>
#include <string>
#include <unordered_map>
#include <unordered_set>

volatile int n = 90;

// The order of the elements depends on the hashes and on the number of buckets, and must be the host's too.
int main() {
  std::unordered_map<long, int> cells;
  std::unordered_set<std::string> words;
  std::unordered_multiset<double> numbers;
  for (long i = 0; i < n; i++) {
    cells[i * i * i % 1013] += 1;
    if (i % 7 == 6) cells.erase(cells.begin());
    if (i % 5 == 0) words.insert(std::string(i / 5, char('a' + i % 26)));
    if (i % 9 == 0) numbers.insert(i % 4 / 8.0);
  }
  for (const auto &[cell, count] : cells) printf("%ld:%d ", cell, count);
  for (const std::string &word : words) printf("%s ", word.c_str());
  for (double number : numbers) printf("%g ", number);
  printf("%zu\n", cells.bucket_count());
  cells.max_load_factor(0.3f);
  for (int size = 1; size < 20 * n; size += size / 2 + 1) cells.reserve(size), printf("%zu ", cells.bucket_count());
  printf("%d\n", cells.at(8));
  return 0;
}

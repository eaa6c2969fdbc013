#include <atomic>
#include <cstdio>

volatile int n = 20;

std::atomic<unsigned long> tickets{5};
std::atomic<int> highest{0};

// What is printed holds however many indices take tickets at the same time.
int main() {
  static std::atomic<const int *> first_table{nullptr};
  int *table = new int[4]{1, n, n * n, 7};
  const int *agreed = nullptr;
  if (first_table.compare_exchange_strong(agreed, table))
    agreed = table;
  else
    delete[] table;

  unsigned long last = 0;
  for (int i = 0; i < n; i++) {
    const unsigned long ticket = tickets.fetch_add(3);
    for (int seen = highest; seen < i && !highest.compare_exchange_weak(seen, i);) {
    }
    printf("%d %lu %d %d\n", ticket > last, ticket % 3, highest >= i, agreed[i % 4]);
    last = ticket;
  }
  return 0;
}

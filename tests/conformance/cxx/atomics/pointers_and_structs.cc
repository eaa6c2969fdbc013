#include <atomic>
#include <cstdio>

volatile int n = 6;

struct Link {
  int value;
  Link *next;
};
struct Best {
  float value;
  int where;
};

template <class T, class Change> void update(std::atomic<T> &shared, Change change) {
  for (T seen = shared.load(); !shared.compare_exchange_weak(seen, change(seen));) {
  }
}

int main() {
  Link links[8];
  std::atomic<Link *> top{nullptr}, unused{links};
  std::atomic<double> sum{0};
  std::atomic<Best> best{{-1, -1}};
  std::atomic_flag taken = ATOMIC_FLAG_INIT;
  std::atomic<bool> odd{false};
  for (int i = 0; i < n; i++) {
    Link *link = unused++;
    link->value = i * 5 % 7;
    update(top, [&](Link *seen) { return link->next = seen, link; });
    update(sum, [&](double seen) { return seen + 0.1 * i; });
    update(best, [&](Best seen) { return link->value > seen.value ? Best{float(link->value), i} : seen; });
    if (i % 3 == 2) taken.clear();
    printf("%d %d ", taken.test_and_set(), odd.exchange(i % 2));
  }
  for (const Link *link = top; link; link = link->next) printf("%d ", link->value);
  printf("%a %d %td\n", sum.load(), best.load().where, unused.load() - links);
  return 0;
}

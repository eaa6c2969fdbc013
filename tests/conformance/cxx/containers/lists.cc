#include <cstdio>
#include <forward_list>
#include <list>

volatile int n = 17;

int main() {
  std::list<int> circle, out, none;
  const auto show = [&](const auto &list) {
    for (int x : list) printf("%d ", x);
    printf("\n");
  };
  for (int i = 0; i < n; i++) circle.push_back(i);
  while (circle.size() > 4) {
    circle.splice(circle.end(), circle, circle.begin(), std::next(circle.begin(), 2));
    out.splice(out.begin(), circle, circle.begin());
  }
  show(out), out.reverse(), show(out);
  out.swap(circle), out.swap(none), none.sort(), circle.sort();
  circle.merge(none);
  circle.remove_if([](int x) { return x % 4 == 1; });
  show(std::list<int>(circle.rbegin(), circle.rend())), show(out);
  std::forward_list<int> chain(circle.begin(), circle.end());
  chain.reverse(), show(chain);
  return 0;
}

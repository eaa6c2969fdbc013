#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

volatile int n = 6;

struct Plugin {
  static inline const Plugin *last = nullptr;
  const Plugin *before = last;
  int (*run)(int);
  explicit Plugin(int (*run)(int)) : run(run) { last = this; }
};

const double root = std::sqrt(double(n));
const std::vector<double> grid{0, root, root * 2};
const std::string title = std::string("a title that is too long to be kept in place, number ") + char('0' + n);
template <int k> const double scaled = k * std::sqrt(2.0 + k);
static Plugin doubling([](int x) { return 2 * x; }), indexing([](int x) { return int(grid.at(x % 3) * 100); });

int main() {
  for (const Plugin *plugin = Plugin::last; plugin; plugin = plugin->before) printf("%d\n", plugin->run(n + 1));
  printf("%s %a %a\n", title.c_str(), grid.back(), scaled<3>);
  return 0;
}

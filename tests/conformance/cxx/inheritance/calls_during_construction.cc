#include <cstdio>

volatile int n = 2;

struct Root {
  int seed = n;
  Root() { report(); }
  virtual ~Root() { report(); }
  virtual int level() const { return seed; }
  [[gnu::noinline]] void report() const { printf("%d ", level()); }
};
struct Left : virtual Root {
  int left = 10;
  Left() { report(); }
  ~Left() override { report(); }
  int level() const override { return left + seed; }
};
struct Right : virtual Root {
  int right = 200;
  Right() { report(); }
  ~Right() override { report(); }
  int level() const override { return right + seed; }
};
struct Leaf final : Left, Right {
  Leaf() { seed++, report(); }
  int level() const override { return left + right + seed; }
};

int main() {
  for (int i = 0; i <= n; i++) {
    Right *right = i % 2 ? new Right : new Leaf;
    delete right;
    printf("\n");
  }
  return 0;
}

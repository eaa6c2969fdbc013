#include <cstdio>
#include <initializer_list>

volatile int n = 3;

struct Options {
  int depth = n * 2;
  double scale = depth / 4.0;
  char name[6] = "plain";
};
struct Extended : Options {
  int extra[3];
};

class Polynomial {
public:
  Polynomial(std::initializer_list<int> terms) {
    for (int term : terms) terms_[count_++] = term;
  }
  explicit Polynomial(int constant) : Polynomial{constant, 0} {}
  int at(int x) const {
    int sum = 0;
    for (int i = count_; i-- > 0;) sum = sum * x + terms_[i];
    return ++uses_, sum;
  }
  int uses() const { return uses_; }

private:
  int terms_[6]{}, count_{};
  mutable int uses_ = 0;
};

struct Named : Polynomial {
  using Polynomial::Polynomial;
  Options options{7};
};

int main() {
  const Extended all[3] = {{}, {{1}, {n, 5}}, {{2, 0.5, "odd"}, {}}};
  for (const auto &one : all) printf("%d %g %s %d %d\n", one.depth, one.scale, one.name, one.extra[0], one.extra[2]);
  const Named cubic{1, n, 0, -2}, constant(n);
  for (int x = -n; x < n; x++) printf("%d %d ", cubic.at(x), constant.at(x));
  printf("%d %g\n", cubic.uses(), cubic.options.scale);
  return 0;
}

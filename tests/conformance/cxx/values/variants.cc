#include <cstdio>
#include <variant>

volatile int n = 8;

struct Interval {
  float low, high;
};
using Value = std::variant<std::monostate, int, double, Interval>;

template <class... Cases> struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases> Overloaded(Cases...) -> Overloaded<Cases...>;

static Value add(const Value &left, const Value &right) {
  return std::visit(Overloaded{[](int a, int b) -> Value { return a + b; },
                               [](double a, double b) -> Value { return a + b; },
                               [](int a, double b) -> Value { return Interval{float(a), float(b)}; },
                               [](Interval a, int b) -> Value { return double(a.high - a.low) * b; },
                               [](auto, auto b) -> Value { return b; }},
                    left, right);
}

int main() {
  Value sum;
  for (int i = 0; i < n; i++) {
    sum = add(sum, i % 4 < 2 || i == 3 ? Value(i + n) : Value(i / 4.0));
    const auto *interval = std::get_if<Interval>(&sum);
    printf("%zu %g\n", sum.index(),
           interval                           ? interval->low
           : std::holds_alternative<int>(sum) ? std::get<int>(sum)
                                              : std::get<2>(sum));
  }
  return 0;
}

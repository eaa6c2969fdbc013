#include <cstdio>
#include <tuple>

volatile long n = 1071;

static std::tuple<long, long, long> euclid(long a, long b) {
  if (b == 0) return {a, 1, 0};
  const auto [common, x, y] = euclid(b, a % b);
  return {common, y, x - a / b * y};
}

struct Reading {
  char place;
  float value;
  double time;
  Reading(char p, float v, double t) : place(p), value(v), time(t) {}
};

int main() {
  long x, y;
  std::tie(std::ignore, x, y) = euclid(n, 462);
  printf("%ld %ld\n", x, y);
  std::tuple<char, float, double> best{'z', 0, 0};
  for (int i = 0; i < 6; i++) {
    std::tie(x, y) = std::pair(y, (x + y * n) % 13);
    auto next = std::tuple_cat(std::tuple(char('m' + x / 4)), std::pair(y / 8.0f, i * 0.1));
    if (next < best) best.swap(next);
    printf("%c %g\n", std::make_from_tuple<Reading>(best).place,
           std::apply([](auto... parts) { return (parts + ...); }, best));
  }
  printf("%g\n", std::get<double>(best));
  return 0;
}

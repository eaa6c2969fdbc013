#include <cstdio>
#include <utility>

volatile int n = 3;

template <class... Terms> auto horner(double x, Terms... terms) {
  double sum = 0;
  return ((sum = sum * x + terms), ...);
}
template <class... Values> bool all_within(int low, int high, Values... values) {
  return ((low <= values && values < high) && ...);
}
template <class First, class... Rest> auto largest(First first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0)
    return first;
  else
    return first > largest(rest...) ? first : largest(rest...);
}
template <int power> long raised(long x) { return x * raised<power - 1>(x); }
template <> long raised<0>(long) { return 1; }
template <int... powers> long raised_to(int power, long x, std::integer_sequence<int, powers...>) {
  static constexpr long (*table[])(long) = {raised<powers>...};
  return table[power](x);
}

int main() {
  for (int i = 0; i < 2 * n; i++)
    printf("%g %d %g %ld\n", horner(i / 2.0, 1, -2.5f, n, 'a'), all_within(1, 9, i, i + n, 2u * i),
           largest(i, 2.5, n, 1L), raised_to(i, n + i, std::make_integer_sequence<int, 8>()));
  return 0;
}

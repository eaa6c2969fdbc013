#include "check.hpp"
#include "kernels.hpp"
#include "types.h"

#include <cmath>
#include <complex>
#include <cstring>
#include <random>

using Complex = std::complex<float>;
using std::int64_t;
using std::uint64_t;

extern "C" {
extern unsigned modulus;
void search(long, const float *, best *, mixed *);
void survey(long, const float *, moments *, box *, unsigned *, best *, int *);
void rank(long, const int *, top *);
void power(long, unsigned, unsigned *);
void operators(long, const int *, unsigned *, double *, Complex *, uint64_t *, unsigned short *, int *, bool *, bool *,
               bool *, int *, int *);
void tally(long, int, const int *, const float *, int *, float *, double *, int64_t *);
void classify(long, int, const int *, const float *, float *, double *, int64_t *, unsigned char *, uint64_t *, bool *,
              short *, Complex *);
void spread(long, long, int, const int *, best *, unsigned *, int *);
void add_terms(long, int, const double *, double *, float *);
void seven(long, long, long, long, long, long, long, int64_t *);
void four(long, long, long, long, int64_t *);
void five(long, long, long, long, long, int, int64_t *);
}

static bool operator==(const best &a, const best &b) { return a.value == b.value && a.where == b.where; }

namespace {

constexpr int count = 100'003;

/// Keys, and values with many ties whose sums are exact.
struct Data {
  vector<int> key;
  vector<float> x;
  Buffer<int> keys;
  Buffer<float> xs;

  explicit Data(const Device &device) {
    std::mt19937 random(1);
    for (int i = 0; i < count; ++i) {
      key.push_back(static_cast<int>(random() >> 2));
      x.push_back(static_cast<float>(random() % 201) / 2 - 40);
    }
    keys = Buffer<int>(device, key);
    xs = Buffer<float>(device, x);
  }
};

template <class T> bool same_bits(const vector<T> &a, const vector<T> &b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0;
}

} // namespace

CASE(extremes_with_their_places) {
  const Data data(device);
  for (const int size : {0, 1, 37, count})
    for (const float start : {1000.0F, -1000.0F}) {
      best got{start, -5}, wanted = got;
      mixed high{-start, -5, 'x'}, highest = high;
      kernels::search(device, size, data.xs, got, high);
      for (int i = 0; i < size; ++i) search(i, data.x.data(), &wanted, &highest);
      CHECK(got == wanted && high.value == highest.value && high.where == highest.where && high.tag == highest.tag);
    }
}

CASE(several_functions_at_once) {
  const Data data(device);
  struct {
    moments spread{2, 1, 0.5};
    box bounds{{0, 0, 5}, {0, 0, 5}};
    unsigned divisor = 0;
    best thirds[3] = {{0, -1}, {0, -1}, {-99, -1}};
    int count = 0;
  } got, again, wanted;
  for (auto *result : {&got, &again})
    kernels::survey(device, count, data.xs, result->spread, result->bounds, result->divisor, result->thirds,
                    result->count);
  for (int i = 0; i < count; ++i)
    survey(i, data.x.data(), &wanted.spread, &wanted.bounds, &wanted.divisor, wanted.thirds, &wanted.count);
  CHECK(got.spread.count == wanted.spread.count && std::abs(got.spread.mean / wanted.spread.mean - 1) < 1e-11 &&
        std::abs(got.spread.squares / wanted.spread.squares - 1) < 1e-11);
  CHECK(got.spread.mean == again.spread.mean && got.spread.squares == again.spread.squares);
  CHECK(std::equal(got.bounds.low, got.bounds.low + 3, wanted.bounds.low) &&
        std::equal(got.bounds.high, got.bounds.high + 3, wanted.bounds.high));
  CHECK(got.divisor == wanted.divisor && std::equal(got.thirds, got.thirds + 3, wanted.thirds) && got.count == count);
}

CASE(a_large_struct_in_a_buffer) {
  const Data data(device);
  top wanted{{1 << 30, 7}};
  Buffer<top> result(device, vector<top>{wanted});
  kernels::rank(device, count, data.keys, result);
  for (int i = 0; i < count; ++i) rank(i, data.key.data(), &wanted);
  CHECK(same_bits(result.read(), {wanted}));
}

CASE(a_function_with_a_global_and_an_assertion) {
  kernels::set_modulus(device, modulus = 1'000'000'007);
  unsigned got = 2, wanted = 2;
  kernels::power(device, 5000, 3, got);
  for (int i = 0; i < 5000; ++i) power(i, 3, &wanted);
  CHECK(got == wanted);
  // Only the last step, which combines the total with this, fails.
  got = 13;
  expect_error<oclkit::Fault>([&] { kernels::power(device, 5000, 3, got); }, {"*into != 13"});
  CHECK(got == 13);
}

CASE(products_and_logic) {
  const Data data(device);
  struct Results {
    unsigned odd = 3;
    double scale = 1.5;
    Complex turn{2, 1};
    uint64_t common = ~uint64_t{2};
    unsigned short seen = 2;
    int hash = 99;
    bool all = true, any = false, parity = true;
    int every = 1, some = 0;
    auto tie() const { return std::tie(odd, scale, turn, common, seen, hash, all, any, parity, every, some); }
  };
  for (const int size : {0, 500, count}) {
    Results a, b;
    kernels::operators(device, size, data.keys, a.odd, a.scale, a.turn, a.common, a.seen, a.hash, a.all, a.any,
                       a.parity, a.every, a.some);
    for (int i = 0; i < size; ++i)
      operators(i, data.key.data(), &b.odd, &b.scale, &b.turn, &b.common, &b.seen, &b.hash, &b.all, &b.any, &b.parity,
                &b.every, &b.some);
    CHECK(a.tie() == b.tie());
  }
}

CASE(sums_of_any_length) {
  const Data data(device);
  for (const int n : {1, 7, 5000, 1'000'003}) {
    vector<int> counts(n, 1), wanted_counts = counts;
    vector<float> sums(n, 0.5F), wanted_sums = sums;
    vector<double> wanted_pairs(2 * n, 3);
    Buffer<double> pairs(device, wanted_pairs);
    int64_t total = 4, wanted_total = 4;
    kernels::tally(device, count, n, data.keys, data.xs, counts, sums, pairs, total);
    for (int i = 0; i < count; ++i)
      tally(i, n, data.key.data(), data.x.data(), wanted_counts.data(), wanted_sums.data(), wanted_pairs.data(),
            &wanted_total);
    CHECK(counts == wanted_counts && sums == wanted_sums && pairs.read() == wanted_pairs && total == wanted_total);
  }
}

CASE(other_operators_of_any_length) {
  Data data(device);
  data.x[5] = data.x[70'000] = NAN;
  data.x[6] = -INFINITY;
  data.xs.write(data.x);
  constexpr int room = 60'000;
  struct Results {
    vector<float> low = vector<float>(room, 30);
    vector<double> high = vector<double>(room, NAN);
    vector<int64_t> first = vector<int64_t>(room, 90'000);
    vector<unsigned char> common = vector<unsigned char>(room, 0xfe);
    vector<uint64_t> hash = vector<uint64_t>(room, 5);
    bool seen[room] = {};
    vector<short> counts = vector<short>(room, 2);
    vector<Complex> waves = vector<Complex>(room, {1, 2});
  };
  for (const int n : {3, room}) {
    Results a, b;
    kernels::classify(device, count, n, data.keys, data.xs, a.low, a.high, a.first, a.common, a.hash, a.seen, a.counts,
                      a.waves);
    for (int i = 0; i < count; ++i)
      classify(i, n, data.key.data(), data.x.data(), b.low.data(), b.high.data(), b.first.data(), b.common.data(),
               b.hash.data(), b.seen, b.counts.data(), b.waves.data());
    for (int bin = 0; bin < room; ++bin)
      CHECK(a.high[bin] == b.high[bin] || (std::isnan(a.high[bin]) && std::isnan(b.high[bin])));
    CHECK(a.low == b.low && a.first == b.first && a.common == b.common && a.hash == b.hash);
    CHECK(std::equal(a.seen, a.seen + room, b.seen) && a.counts == b.counts && a.waves == b.waves);
  }
}

CASE(arrays_with_a_copy_for_each_worker) {
  const Data data(device);
  for (const int n : {2, 30'000}) {
    vector<best> got(n, {5, -1}), wanted = got;
    vector<unsigned> odd(n + 1, 3), wanted_odd = odd;
    vector<int> twice(20'000, 1), wanted_twice = twice;
    kernels::spread(device, between({3, 1}, {100, 1000}), n, data.keys, got, odd, twice);
    for (int y = 1; y < 1000; ++y)
      for (int x = 3; x < 100; ++x)
        spread(x, y, n, data.key.data(), wanted.data(), wanted_odd.data(), wanted_twice.data());
    CHECK(got == wanted && odd == wanted_odd && twice == wanted_twice);
  }
}

CASE(floating_sums_repeat) {
  std::mt19937 random(2);
  vector<double> x(400'000);
  // The terms grow, so that a sum's leading digits keep moving.
  for (size_t i = 0; i < x.size(); ++i)
    x[i] = std::ldexp(random() / 3e9 - 0.4, static_cast<int>(i / 2000 + random() % 40) - 140);
  const Buffer<double> terms(device, x);
  for (const int n : {3, 200'000}) {
    vector<double> wide(n), wanted_wide(n), size(n);
    vector<float> narrow(n), wanted_narrow(n);
    kernels::add_terms(device, x.size(), n, terms, wide, narrow);
    for (size_t i = 0; i < x.size(); ++i) {
      add_terms(static_cast<long>(i), n, x.data(), wanted_wide.data(), wanted_narrow.data());
      size[i % n] += std::abs(x[i]);
    }
    for (int bin = 0; bin < n; ++bin)
      CHECK(std::abs(wide[bin] - wanted_wide[bin]) <= 1e-14 * size[bin] &&
            std::abs(narrow[bin] - wanted_narrow[bin]) <= 1e-5 * size[bin]);
    for (int round = 0; round < 3; ++round) {
      vector<double> wide_again(n);
      vector<float> narrow_again(n);
      kernels::add_terms(device, x.size(), n, terms, wide_again, narrow_again);
      CHECK(same_bits(wide, wide_again) && same_bits(narrow, narrow_again));
    }
  }
}

CASE(floating_sums_at_the_edges) {
  const double large = 1.7e308, inf = INFINITY;
  const vector<double> x{inf, -inf, inf,  NAN, large, large,  5e-324, 1e-45, 0.1, 0,
                         1,   1,    -inf, 1,   large, -large, 1e-323, 3e-45, 0.2, 0};
  vector<double> wide(10), wanted_wide(10);
  vector<float> narrow(10), wanted_narrow(10);
  kernels::add_terms(device, x.size(), 10, Buffer<double>(device, x), wide, narrow);
  for (int i = 0; i < 20; ++i) add_terms(i, 10, x.data(), wanted_wide.data(), wanted_narrow.data());
  const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  for (int bin = 0; bin < 10; ++bin) CHECK(same(wide[bin], wanted_wide[bin]) && same(narrow[bin], wanted_narrow[bin]));
}

CASE(lengths_are_checked) {
  const Buffer<double> x(device, vector<double>(8, 1));
  vector<double> wide(4, 2);
  vector<float> narrow(4, 2);
  expect_error([&] { kernels::add_terms(device, 8, 5, x, wide, narrow); },
               {"'wide'", "got 4 elements for a reduction of 5"});
  expect_error([&] { kernels::add_terms(device, 8, -1, x, wide, narrow); }, {"'wide'", "extents is -1"});
  kernels::add_terms(device, 0, 4, x, wide, narrow);
  kernels::add_terms(device, 0, 0, x, wide, narrow);
  kernels::add_terms(device, 8, 2, x, wide, narrow);
  CHECK(wide == vector<double>{6, 6, 2, 2});
}

CASE(seven_indices) {
  vector<int64_t> wanted(40 * 3 * 4 * 3 * 2 * 4 * 3);
  Buffer<int64_t> cells(device, wanted);
  kernels::seven(device, between({1, 0, 1, 1, 0, -1, 1}, {40, 3, 4, 3, 2, 2, 3}), cells);
  kernels::seven(device, {40, 3, 4, 3, 0, 3, 3}, cells);
  for (int g = 1; g < 3; ++g)
    for (int f = -1; f < 2; ++f)
      for (int e = 0; e < 2; ++e)
        for (int d = 1; d < 3; ++d)
          for (int c = 1; c < 4; ++c)
            for (int b = 0; b < 3; ++b)
              for (int a = 1; a < 40; ++a) seven(a, b, c, d, e, f, g, wanted.data());
  CHECK(cells.read() == wanted);
  expect_error([&] { kernels::seven(device, {40, 3, 4, 3, 2, 3, 4}, cells); }, {"'cells'", "g = 3"});
  expect_error([&] { kernels::seven(device, {1, 1, 1}, cells); }, {"7 indices", "3 dimensions"});
  expect_error([&] { kernels::seven(device, {1, 1, 1 << 20, 1 << 20, 1 << 20, 1 << 20, 1}, cells); }, {"2^63"});
}

CASE(reductions_over_more_than_three_indices) {
  int64_t total = 1, wanted_total = 1;
  vector<int64_t> bins(11), wanted(11);
  kernels::four(device, between({0, 1, 2, 3}, {33, 9, 12, 20}), total);
  kernels::five(device, between({0, 1, 2, 3, 4}, {33, 9, 12, 20, 7}), 11, bins);
  for (int d = 3; d < 20; ++d)
    for (int c = 2; c < 12; ++c)
      for (int b = 1; b < 9; ++b)
        for (int a = 0; a < 33; ++a) {
          four(a, b, c, d, &wanted_total);
          for (int e = 4; e < 7; ++e) five(a, b, c, d, e, 11, wanted.data());
        }
  CHECK(total == wanted_total && bins == wanted);
  vector<int> visits(8);
  kernels::visit(device, {64, 30, 5, 7}, visits);
  CHECK(visits == vector<int>(8, 8 * 30 * 5 * 7));
}

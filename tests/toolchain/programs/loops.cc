// Reductions, bounds, exports, arrays and structs, against gcc's serial build of loops.c.
#include "check.hpp"
#include "kernels.hpp"

#include <complex>
#include <cstring>

extern "C" {
#include "loops.h"

void every_type(ocl_index i, const int *x EACH_TYPE(REDUCTIONS));
void histogram(ocl_index i, const int *x, int bins[64], float lows[2][3], bool *any, bool *all);
void index_sums(ocl_index x, ocl_index y, ocl_index z, long sums[4], long *low);
void mark_box(ocl_index x, ocl_index y, ocl_index z, int box[5][7][9]);
void mark_with_libm(ocl_index x, ocl_index y, int nx, double *out);
void energy(ocl_index x, ocl_index y, int n, const double *u, double *total, double *peak);
void by_value(ocl_index i, settings s, triple t, bool on, char c, size_t n, enum direction d, double *out);
void from_exports(ocl_index i, double *out);
void strict(ocl_index i, const float *x, float *single, double *twice);
}

static vector<int> scattered(int count) {
  vector<int> values(count);
  for (int i = 0; i < count; ++i) values[i] = (i * 7919) % 101;
  return values;
}

static const settings sample{'a', 1.5, {3, -4, 5}, {0.5f, 8}, 1, 17};

#define MEMBERS(type, name) type name[3] = {5, 50, 50};
#define REFERENCES(type, name) , got.name[0], got.name[1], got.name[2]
#define POINTERS(type, name) , &wanted.name[0], &wanted.name[1], &wanted.name[2]
#define COMPARE(type, name) CHECK(std::equal(got.name, got.name + 3, wanted.name));

CASE(reductions_of_every_type) {
  // Whole numbers, so that floating sums are exact in any order. Negative ones tell signed from unsigned.
  vector<int> xs = scattered(70001);
  for (int &x : xs) x -= 40;
  const Buffer<int> x(device, xs);
  for (const int count : {0, 1, 70001}) {
    struct {
      EACH_TYPE(MEMBERS)
    } got, wanted;
    kernels::every_type(device, count, x EACH_TYPE(REFERENCES));
    for (int i = 0; i < count; ++i) every_type(i, xs.data() EACH_TYPE(POINTERS));
    EACH_TYPE(COMPARE)
  }
}

CASE(reductions_as_arrays) {
  const vector<int> xs = scattered(100003);
  for (const int count : {0, 3, 100003}) {
    vector<int> bins(64, 1), wanted_bins = bins;
    float lows[2][3] = {{9, 9, 9}, {9, -1, 9}}, wanted_lows[2][3] = {{9, 9, 9}, {9, -1, 9}};
    bool any = false, all = true, wanted_any = false, wanted_all = true;
    kernels::histogram(device, count, Buffer<int>(device, xs), bins, lows, any, all);
    for (int i = 0; i < count; ++i) histogram(i, xs.data(), wanted_bins.data(), wanted_lows, &wanted_any, &wanted_all);
    CHECK(bins == wanted_bins);
    CHECK(std::equal(lows[0], lows[0] + 3, wanted_lows[0]) && std::equal(lows[1], lows[1] + 3, wanted_lows[1]));
    CHECK(any == wanted_any && all == wanted_all);
  }
}

CASE(reductions_of_wide_types) {
  __int128 big = 1;
  std::complex<double> z(1, 1);
  kernels::wide_sums(device, 1000, big, z);
  CHECK(big == (__int128{499500} << 62) + 1);
  CHECK(z == std::complex<double>(499501, 2001));
}

CASE(reduction_repeats_exactly) {
  float first = 0;
  kernels::harmonic(device, 1000003, first);
  CHECK(std::abs(first - (std::log(1000003.0) + 0.5772157)) < 0.01);
  for (int again = 0; again < 20; ++again) {
    float total = 0;
    kernels::harmonic(device, 1000003, total);
    CHECK(total == first);
  }
}

CASE(reduction_stays_on_the_device) {
  Buffer<float> total(device, 1, 0.5f), x(device, 2, 7.0f);
  kernels::harmonic(device, 2, total);
  kernels::harmonic(device, 0, total);
  kernels::harmonic(device, 2, total);
  kernels::normalise(device, 2, total, x);
  CHECK(x.read() == vector<float>{2, 2});
}

CASE(reduction_with_no_index) {
  int total = 1;
  kernels::once(device, 41, total);
  CHECK(total == 42);
}

CASE(reduction_into_too_little) {
  long low = 0;
  expect_error([&] { kernels::index_sums(device, {1, 1, 1}, Buffer<long>(device, 3), low); }, {"'sums'", "3", "4"});
  vector<long> sums(3);
  expect_error([&] { kernels::index_sums(device, {1, 1, 1}, sums, low); }, {"'sums'", "3", "4"});
}

CASE(reduction_between_bounds) {
  const long far = 5'000'000'000;
  const long boxes[][6] = {{-3, -20, -1, 300, 13, 2},
                           {0, 0, 0, 1, 1, 5000},
                           {-far, 0, 0, 9 - far, 3000, 1},
                           {0, far, 0, 3, far + 2, 1},
                           {1, 1, 1, 9, 1, 9} /* empty */};
  for (const auto &b : boxes) {
    vector<long> sums(4), wanted(4);
    long low = 7, wanted_low = 7;
    kernels::index_sums(device, between({b[0], b[1], b[2]}, {b[3], b[4], b[5]}), sums, low);
    for (long z = b[2]; z < b[5]; ++z)
      for (long y = b[1]; y < b[4]; ++y)
        for (long x = b[0]; x < b[3]; ++x) index_sums(x, y, z, wanted.data(), &wanted_low);
    CHECK(sums == wanted && low == wanted_low);
  }
}

CASE(bounds_in_one_dimension) {
  for (const long begin : {-1000L, -5L, 3L, 2147483000L, -2147484000L, 1L << 40}) {
    const Buffer<long> out(device, 1003);
    Buffer<long> changed = out;
    kernels::mark(device, between(begin, begin + 1001), begin - 1, changed);
    kernels::mark(device, between(begin, begin), begin - 1, changed);
    kernels::mark(device, between(begin + 5, begin), begin - 1, changed);
    vector<long> wanted = counting<long>(1003, begin - 1);
    wanted.front() = wanted.back() = 0;
    CHECK(out.read() == wanted);
  }
}

CASE(bounds_in_three_dimensions) {
  Buffer<int> box(device, 5 * 7 * 9);
  kernels::mark_box(device, between({-3, -3, -1}, {4, 2, 3}), box);
  int wanted[5][7][9] = {};
  for (int z = -1; z < 3; ++z)
    for (int y = -3; y < 2; ++y)
      for (int x = -3; x < 4; ++x) mark_box(x, y, z, wanted);
  CHECK(std::memcmp(box.read().data(), wanted, sizeof wanted) == 0);
}

// Large ranges run other code: several indices in a work-item on a GPU, and whole groups with no test on a CPU.
CASE(large_ranges_with_ragged_edges) {
  const long n = 3'000'017;
  oclkit::Buffer<long> line(device, n + 5000);
  kernels::mark(device, oclkit::between(3, n), 0, line);
  const std::vector<long> marks = line.read();
  for (long i = 0; i < n + 5000; ++i) CHECK(marks[i] == (i >= 3 && i < n ? i : 0));

  for (const auto [nx, ny, nz] : {std::array{2051, 1303, 1}, {70, 50'003, 1}, {203, 131, 113}}) {
    oclkit::Buffer<int> out(device, nx * ny * nz);
    if (nz == 1)
      kernels::mark_plane(device, oclkit::between({1, 2}, {nx - 1, ny - 2}), nx, out);
    else
      kernels::mark_volume(device, oclkit::between({1, 2, 1}, {nx - 1, ny - 2, nz - 1}), nx, ny, out);
    const std::vector<int> values = out.read();
    for (int i = 0; i < nx * ny * nz; ++i) {
      const int x = i % nx, y = i / nx % ny, z = i / nx / ny;
      const bool inside = x >= 1 && x < nx - 1 && y >= 2 && y < ny - 2 && (nz == 1 || (z >= 1 && z < nz - 1));
      CHECK(values[i] == (inside ? 1 + x + 3 * y + 7 * z : 0));
    }
  }
}

CASE(ragged_edges_of_a_kernel_that_calls_libm) {
  for (const int nx : {9, 383, 2051}) {
    const int ny = 300;
    oclkit::Buffer<double> out(device, nx * ny);
    kernels::mark_with_libm(device, oclkit::between({1, 2}, {nx - 1, ny - 2}), nx, out);
    vector<double> wanted(nx * ny);
    for (int y = 2; y < ny - 2; ++y)
      for (int x = 1; x < nx - 1; ++x) mark_with_libm(x, y, nx, wanted.data());
    CHECK(out.read() == wanted);
  }
}

CASE(range_of_the_wrong_rank) {
  Buffer<int> box(device, 5 * 7 * 9);
  expect_error([&] { kernels::mark_box(device, {1, 1}, box); }, {"mark_box", "3", "2"});
}

CASE(exports_start_with_their_initialisers) {
  const Device fresh;
  kernels::set_dx(device, 9);
  CHECK(kernels::get_dx(fresh) == 0.25 && kernels::get_dx(device) == 9);
  CHECK(vector<int>(kernels::get_table(fresh)) == counting(6, 1));
  CHECK(kernels::get_never_used(fresh) == 3);
  kernels::set_never_used(fresh, 4);
  CHECK(kernels::get_never_used(fresh) == 4);
}

CASE(exports_are_ordered_with_launches) {
  vector<Buffer<double>> outs;
  kernels::set_current(device, current = sample);
  for (int step = 0; step < 8; ++step) {
    kernels::set_dx(device, step);
    kernels::set_table(device, counting(6, step));
    kernels::from_exports(device, 5000, outs.emplace_back(device, 5000));
  }
  for (int step = 0; step < 8; ++step) {
    dx = step;
    std::memcpy(table, counting(6, step).data(), sizeof table);
    vector<double> wanted(5000);
    for (int i = 0; i < 5000; ++i) from_exports(i, wanted.data());
    CHECK(outs[step].read() == wanted);
  }
  const settings back = kernels::get_current(device);
  CHECK(back.shifts[1] == -4 && back.level == 17);
}

CASE(exports_show_what_kernels_wrote) {
  kernels::set_table(device, counting(6, 1));
  for (int i = 0; i < 3; ++i) kernels::count_launch(device);
  CHECK(kernels::get_launches(device) == 3);
  CHECK(kernels::get_table(device)[5] == 48);
  expect_error([&] { kernels::set_table(device, counting(5, 1)); }, {"'table'"});
}

CASE(stencil_with_a_sum_and_a_maximum) {
  const int n = 37;
  const vector<int> heights = scattered(n * n);
  const vector<double> u(heights.begin(), heights.end());
  double total = 0, peak = 0, wanted_total = 0, wanted_peak = 0;
  kernels::set_dx(device, dx = 0.125);
  kernels::energy(device, between({1, 0}, {n - 1, n}), n, Buffer<double>(device, u), total, peak);
  for (int y = 0; y < n; ++y)
    for (int x = 1; x < n - 1; ++x) energy(x, y, n, u.data(), &wanted_total, &wanted_peak);
  CHECK(total == wanted_total && peak == wanted_peak);
}

CASE(array_extents) {
  const Buffer<float> v(device, counting<float>(6, 1));
  Buffer<float> u(device, 24), small(device, 23);
  kernels::halo(device, {4, 2}, 4, 2, u, v);
  CHECK(u.read() == vector<float>{0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 1, 0, 0, 4, 5, 6, 4, 0, 0, 0, 0, 0, 0, 0});
  expect_error([&] { kernels::halo(device, {4, 2}, 4, 2, small, v); }, {"halo", "'u'", "23", "24"});
  expect_error([&] { kernels::halo(device, {1, 1}, 2147483647, 2147483647, u, v); }, {"'u'", "24"});
  expect_error([&] { kernels::mark_box(device, {1, 1, 1}, Buffer<int>(device, 314)); }, {"'box'", "314", "315"});
}

CASE(structs_and_scalars_by_value) {
  Buffer<double> out(device, 300);
  const std::size_t n = 7UL << 33;
  kernels::by_value(device, 300, sample, triple{2, 3, 4}, true, 'x', n, WEST, out);
  vector<double> wanted(300);
  for (int i = 0; i < 300; ++i) by_value(i, sample, {2, 3, 4}, true, 'x', n, WEST, wanted.data());
  CHECK(out.read() == wanted);
}

CASE(one_buffer_passed_twice) {
  Buffer<int> both(device, 2000, 1);
  kernels::shift(device, 1000, both, both);
  CHECK(both.read() == vector<int>(2000, 5));
}

CASE(floating_point_gives_the_bits_of_gcc) {
  vector<float> xs = counting<float>(5000), single(5000);
  for (float &x : xs) x *= 0.37f;
  vector<double> twice(5000);
  Buffer<float> got_single(device, 5000);
  Buffer<double> got_twice(device, 5000);
  kernels::strict(device, 5000, Buffer<float>(device, xs), got_single, got_twice);
  for (int i = 0; i < 5000; ++i) strict(i, xs.data(), single.data(), twice.data());
  CHECK(got_single.read() == single && got_twice.read() == twice);
}

CASE(entry_named_on_the_command_line) {
  Buffer<int> out(device, 6);
  kernels::untouched(device, {3, 2}, 3, out);
  CHECK(out.read() == vector<int>{0, 1, 2, 10, 11, 12});
  expect_error([&] { kernels::untouched(device, {1, 70000}, 0, out); }, {"'y'", "70000"});
}

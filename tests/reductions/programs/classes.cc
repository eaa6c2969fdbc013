#include "check.hpp"
#include "classes_kernels.cc"
#include "kernels.hpp"

constexpr int count = 10'007;

CASE(arrays_as_wholes_and_by_element) {
  std::tuple<Triple, std::array<Triple, 2>, Triple> got{{1, 2, 3}, {}, {0, -900, 0}}, wanted = got;
  std::apply([&](auto &...results) { kernels::arrays(device, count, results...); }, got);
  for (int i = 0; i < count; ++i) std::apply([&](auto &...results) { arrays(i, results...); }, wanted);
  CHECK(got == wanted);
}

CASE(classes_of_the_library_and_of_the_user) {
  using Results = std::tuple<Place, Score, std::optional<int>, std::complex<float>, Interval>;
  for (const int size : {0, 3, count}) {
    Results got{{0, 0}, {1, 0, 0}, {}, {2, 1}, {7, 900}}, wanted = got;
    std::apply([&](auto &...results) { kernels::classes(device, size, results...); }, got);
    auto &[place, score, found, turn, span] = wanted;
    for (int i = 0; i < size; ++i) classes(i, place, &score, found, turn, span);
    CHECK(got == wanted);
  }
}

CASE(a_template_with_lengths_of_the_launch) {
  using Complex = std::complex<double>;
  constexpr int n = 37;
  std::tuple got{vector<double>(n, 1), vector<double>(n, 490), vector<std::pair<double, int>>(n), vector<Complex>(n),
                 Complex(2, 1)},
      wanted = got;
  std::apply([&](auto &...results) { kernels::bins(device, count, n, results...); }, got);
  auto &[sums, peaks, lows, waves, turn] = wanted;
  for (int i = 0; i < count; ++i) bins(i, n, sums.data(), peaks.data(), lows.data(), waves.data(), turn);
  CHECK(got == wanted);
}

CASE(results_cannot_overlap) {
  Buffer<double> both(device, 192), head = both.slice(0, 128), tail = both.slice(64, 128); // NVIDIA aligns to 512
  vector<std::pair<double, int>> lows(128);
  vector<std::complex<double>> waves(128);
  std::complex<double> turn;
  kernels::bins(device, 1, 64, head, tail, lows, waves, turn);
  expect_error([&] { kernels::bins(device, 1, 65, head, tail, lows, waves, turn); }, {"'peaks'", "overlaps", "'sums'"});
}

// Its pointer has the size of the result.
CASE(a_pointer_to_a_struct_cannot_receive_it) {
  std::optional<int> found, *pointer = &found;
  Place place;
  Score score;
  std::complex<float> turn;
  Interval span(0, 0);
  expect_error([&] { kernels::module().launch(device, "classes", 1, place, score, pointer, turn, span); },
               {"'found'", "got pointer"});
}

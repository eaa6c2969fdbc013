#include "hidden.hpp"
#include "check.hpp"

#include <cstdlib>

using Reference = void(long, long *);
extern "C" Reference seeded, tables, own_state, split, signs, messages;

constexpr long count = 3000;

template <class Kernel> void compare(const Device &device, Kernel kernel, Reference reference) {
  Buffer<long> out(device, count);
  kernel(device, count, out);
  vector<long> expected(count);
  srand48(0);
  for (long i = 0; i < count; ++i) reference(i, expected.data());
  CHECK(out.read() == expected);
}
#define COMPARE(name)                                                                                                  \
  compare(device, [](const Device &on, long range, Buffer<long> &out) { kernels::name(on, range, out); }, name)

CASE(indices_that_seed_get_glibcs_numbers) { COMPARE(seeded); }
CASE(indices_switch_tables) { COMPARE(tables); }
CASE(generators_with_the_users_state_need_no_seed) { COMPARE(own_state); }
CASE(indices_split_their_own_text) { COMPARE(split); }
CASE(indices_have_their_own_signgam) { COMPARE(signs); }
CASE(error_texts_are_glibcs) { COMPARE(messages); }

CASE(kernels_with_no_index_keep_one_sequence) {
  Buffer<long> one(device, 1), many(device, count);
  const auto next = [&](int kind) { return kernels::draw_once(device, kind, one), one.read()[0]; };
  std::srand(1);
  CHECK(next(0) == std::rand() && next(1) == random());
  kernels::seed_once(device, 42);
  std::srand(42);
  srand48(42);
  for (int round = 0; round < 3; ++round) {
    CHECK(next(0) == std::rand() && next(2) == lrand48());
    kernels::seeded(device, count, many);
  }
}

CASE(a_draw_without_a_seed_is_a_fault) {
  Buffer<long> out(device, count);
  kernels::seed_once(device, 42);
  for (int kind = 0; kind < 3; ++kind)
    expect_error([&] { kernels::seeds_some(device, count, kind, out), device.finish(); },
                 {kind == 2 ? "srand48" : "srandom", "rand_r", "Random123"});
}

CASE(strtok_without_a_text_is_a_fault) {
  Buffer<long> out(device, count);
  expect_error([&] { kernels::split_nothing(device, count, out), device.finish(); }, {"strtok", "no text"});
}

CASE(each_index_starts_as_a_new_thread) {
  constexpr long many = 300000;
  Buffer<long> out(device, many);
  kernels::starts_fresh(device, many, out);
  const vector<long> values = out.read();
  for (long i = 0; i < many; ++i) CHECK(values[i] == 106 + i % 3);
  long direct = 0, by_pointer = 0;
  kernels::sums_fresh(device, many, direct);
  kernels::choose(device);
  kernels::sums_chosen(device, many, by_pointer);
  CHECK(direct == 107 * many && by_pointer == direct);
}

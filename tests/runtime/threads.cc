// Eight threads share one device and one module, from their first use on.
#include "fixture.hpp"
#include "kernels.hpp"

#include <future>

using namespace oclkit;

namespace {

constexpr int rounds = 40, size = 3000;

// Boost.Test's checks are for one thread, so this returns the number of wrong results.
int work(const Device &device, const Buffer<int> &shared, int number) {
  int wrong = 0;
  const Buffer<float> x(device, size, 1.0F);
  for (int round = 0; round < rounds; ++round) {
    Buffer<float> y(device, size);
    Event event;
    kernels::saxpy(device.record(event), size, number + round, x, y);
    if (round % 2 == 0) event.wait();
    wrong += y.read() != std::vector<float>(size, static_cast<float>(number + round));

    double sum = 0;
    int least = size, bins[3] = {number, 0, 0};
    kernels::statistics(device, size, shared, sum, least, bins);
    wrong += least != 0 || bins[0] != number + size / 3 || bins[2] != size / 3;
    kernels::count(device, Buffer<int>(device, 1));
    kernels::set_scale(device, number);
    wrong += kernels::get_scale(device) >= 8;
  }
  // A device of its own has its own variables, but the same context and code.
  const Device own;
  kernels::set_scale(own, 100 + number);
  return wrong + (kernels::get_scale(own) != 100 + number);
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(threads, OnDevice)

BOOST_AUTO_TEST_CASE(eight_share_a_device_and_a_module) {
  const Buffer<int> shared(device, counting<int>(size));
  std::future<int> results[8];
  for (int t = 0; t < 8; ++t) results[t] = std::async(std::launch::async, work, device, shared, t);
  for (std::future<int> &wrong : results) BOOST_CHECK_EQUAL(wrong.get(), 0);
  Buffer<int> calls(device, 1);
  kernels::count(device, calls);
  BOOST_CHECK_EQUAL(calls.read()[0], 8 * rounds + 1);
}

BOOST_AUTO_TEST_SUITE_END()

// Launches of machine code that share one command of the driver's.
#include "devices/status.hpp"
#include "fixture.hpp"
#include "handmade.hpp"
#include "kernels.hpp"
#include "process/bell.hpp"
#include "types.h"

#include <atomic>
#include <cfenv>
#include <future>
#include <pthread.h>
#include <sys/resource.h>
#include <thread>
#include <unistd.h>

using oclkit::Buffer;
using oclkit::Device;

namespace {

std::atomic<int> chunks_run{0}, rounding_seen{0};
std::atomic<std::thread::id> last_runner;

void note_runner(const oclkit_native_chunk *) {
  last_runner = std::this_thread::get_id();
  rounding_seen = std::fegetround();
  ++chunks_run;
}

constexpr oclkit_native_kernel noter[] = {{{note_runner}, nullptr}};

struct Batched : OnDevice {
  const oclkit::Kernel note = [] {
    handmade::Module module;
    handmade::add_kernel(module, "k", 1, {}, {"native"}).variants[0].cost = 1;
    return handmade::embed(module, {}, noter).kernel("k");
  }();

  /// Launches and waits until this thread has run a launch itself.
  bool runs_here(int attempts) const {
    for (int i = 0; i < attempts; ++i) {
      note(device, 1);
      device.finish();
      if (last_runner.load() == std::this_thread::get_id()) return true;
    }
    return false;
  }
};

constexpr int shared_size = 100'000; // enough for several threads

} // namespace

BOOST_FIXTURE_TEST_SUITE(batches, Batched)

BOOST_AUTO_TEST_CASE(launches_keep_their_order_when_the_ring_wraps) {
  Buffer<float> x(device, 1, 1.0F), y(device, 1, 0.0F);
  float a = 1, b = 0;
  for (int step = 0; step < 10'000; ++step) {
    const float factor = (step % 2 == 0 ? 0.1F : -0.1F) + 1e-6F * static_cast<float>(step); // an oscillator
    kernels::saxpy(device, 1, factor, x, y);
    const volatile float product = factor * a;
    b += product;
    std::swap(x, y), std::swap(a, b);
    if (step % 4001 == 0) device.finish();
  }
  BOOST_CHECK_EQUAL(x.read()[0], a);
  BOOST_CHECK_EQUAL(y.read()[0], b);
}

BOOST_AUTO_TEST_CASE(other_commands_keep_their_places) {
  Buffer<int> x(device, shared_size), copy(device, shared_size);
  const auto add = [&](int count) {
    for (int i = 0; i < count; ++i) kernels::increment(device, shared_size, x);
  };
  for (int round = 0; round < 20; ++round) {
    std::vector<int> early;
    add(2), x.fill(round), add(3), copy.copy_from(x), add(1);
    const oclkit::Event reading = x.read_async(early);
    add(4), device.finish(), add(1);
    BOOST_REQUIRE(x.read() == std::vector<int>(shared_size, round + 9));
    BOOST_REQUIRE(copy.read() == std::vector<int>(shared_size, round + 3));
    reading.wait();
    BOOST_REQUIRE(early == std::vector<int>(shared_size, round + 4));
  }
}

BOOST_AUTO_TEST_CASE(so_do_transfers_of_parts_small_and_large) {
  using Triple = std::array<int, 3>;
  for (const int size : {30, 600'000}) {
    Buffer<int> x(device, size);
    Buffer<Triple> triples(device, 7);
    std::vector<int> expected(size);
    const auto add = [&] {
      kernels::increment(device, size, x);
      for (int &value : expected) ++value;
    };
    for (int round = 0; round < 5; ++round) {
      const int third = size / 3;
      add(), x.slice(1, size - 3).fill(round), std::fill_n(&expected[1], size - 3, round);
      const std::vector<int> written = counting<int>(third, round);
      add(), x.slice(2, third).write(written), std::copy(written.begin(), written.end(), &expected[2]);
      add(), x.slice(size / 2, size / 2).copy_from(x.slice(0, size / 2));
      std::copy_n(expected.data(), size / 2, &expected[size / 2]);
      add(), triples.slice(1, 5).fill({1, 2, round});
      BOOST_REQUIRE_EQUAL(x.slice(3, 1).read()[0], expected[3]);
      BOOST_REQUIRE(x.read() == expected);
      std::vector<Triple> filled(7);
      std::fill_n(&filled[1], 5, Triple{1, 2, round});
      BOOST_REQUIRE(triples.read() == filled);
    }
  }
}

BOOST_AUTO_TEST_CASE(so_do_variables) {
  Buffer<Body> bodies(device, 1);
  Body extra{};
  extra.inner.mass = 1;
  for (int step = 1; step <= 100; ++step) {
    kernels::set_scale(device, step);
    kernels::weigh(device, 1, extra, bodies);
    if (step % 30 == 0) BOOST_REQUIRE_EQUAL(kernels::get_scale(device), step);
  }
  BOOST_CHECK_EQUAL(bodies.read()[0].inner.mass, 5050);
}

BOOST_AUTO_TEST_CASE(so_do_the_programs_own_commands) {
  Buffer<int> x(device, 4);
  cl_mem memory = x.raw();
  kernels::increment(device, 4, x);
  cl_command_queue queue = device.raw_queue();
  for (int round = 0; round < 50; ++round) {
    kernels::increment(device, 4, x);
    BOOST_REQUIRE_EQUAL(clEnqueueFillBuffer(queue, memory, &round, sizeof round, 0, 16, 0, nullptr, nullptr), 0);
    kernels::increment(device, 4, x);
    BOOST_REQUIRE_EQUAL(x.read()[3], round + 1);
  }
}

BOOST_AUTO_TEST_CASE(buffers_outlive_their_launches) {
  Buffer<float> sum(device, 16);
  for (int i = 0; i < 3000; ++i)
    kernels::saxpy(device, 16, 1.0F, Buffer<float>(device, std::vector<float>(16, i)), sum);
  BOOST_CHECK(sum.read() == std::vector<float>(16, 2999 * 1500));
}

BOOST_AUTO_TEST_CASE(a_fault_does_not_stop_the_rest) {
  Buffer<int> x(device, 4), count(device, 1);
  for (int round = 1; round <= 20; ++round) {
    kernels::increment(device, 4, x);
    kernels::device(device, 10, 3, count);
    kernels::increment(device, 4, x);
    CHECK_ERROR(round % 2 == 0 ? device.finish() : static_cast<void>(x.read()), "i != bad");
    device.finish();
  }
  BOOST_CHECK_EQUAL(x.read()[0], 40);
}

BOOST_AUTO_TEST_CASE(a_waiting_thread_runs_launches_with_default_arithmetic) {
  std::fesetround(FE_UPWARD);
  const bool has_run = runs_here(100'000);
  const int afterwards = std::fegetround();
  std::fesetround(FE_TONEAREST);
  BOOST_CHECK(has_run);
  BOOST_CHECK_EQUAL(rounding_seen, FE_TONEAREST);
  BOOST_CHECK_EQUAL(afterwards, FE_UPWARD);
}

BOOST_AUTO_TEST_CASE(but_not_on_a_small_stack) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 1 << 20);
  pthread_t thread{};
  const auto attempt = [](void *self) { return static_cast<Batched *>(self)->runs_here(300) ? self : nullptr; };
  BOOST_REQUIRE_EQUAL(pthread_create(&thread, &attributes, attempt, static_cast<Batched *>(this)), 0);
  void *has_run = nullptr;
  pthread_join(thread, &has_run);
  pthread_attr_destroy(&attributes);
  BOOST_CHECK(!has_run);
}

// One that never starts ends in the test's timeout.
BOOST_AUTO_TEST_CASE(a_launch_starts_when_the_usual_wait_does_not_come) {
  for (int round = 0; round < 10; ++round) {
    BOOST_REQUIRE(runs_here(100'000));
    const int before = chunks_run;
    note(device, 1);
    while (chunks_run == before) usleep(100);
  }
}

BOOST_AUTO_TEST_CASE(threads_share_a_device_or_have_their_own) {
  std::vector<std::future<bool>> results(6);
  for (std::size_t i = 0; i < results.size(); ++i)
    results[i] = std::async(std::launch::async, [used = i % 2 == 0 ? device : Device()] {
      Buffer<int> x(used, shared_size);
      for (int step = 1; step <= 60; ++step) {
        kernels::increment(used, shared_size, x);
        int count = 0;
        if (step % 3 == 0) kernels::device(used, 5000, -1, count);
        if (step % 3 == 0 && count != 5000) return false;
      }
      return x.read() == std::vector<int>(shared_size, 60);
    });
  for (std::future<bool> &result : results) BOOST_CHECK(result.get());
}

// The condition stands in for two other threads, which act just before this one goes to sleep.
BOOST_AUTO_TEST_CASE(a_second_waiter_does_not_hide_a_wake_up_from_the_first) {
  constexpr std::uint64_t limit_ns = 5'000'000'000;
  oclkit::core::Bell bell;
  const auto ring_and_pass_by = [&] {
    bell.ring();
    bell.sleep_unless([] { return true; });
    return false;
  };
  const std::uint64_t start = oclkit::core::now_ns();
  bell.sleep_unless(ring_and_pass_by, limit_ns);
  BOOST_CHECK_LT(oclkit::core::now_ns() - start, limit_ns);
}

// A thread that spins uses time, and one that polls goes to sleep again and again.
BOOST_AUTO_TEST_CASE(an_idle_program_uses_no_processor) {
  Buffer<int> x(device, shared_size);
  for (const bool waits : {true, false}) {
    for (int step = 0; step < 100; ++step) kernels::increment(device, shared_size, x);
    if (waits) device.finish();
    bool is_idle = false;
    for (int attempt = 0; attempt < 50 && !is_idle; ++attempt) {
      rusage before{}, after{};
      const std::clock_t start = std::clock();
      getrusage(RUSAGE_SELF, &before);
      usleep(200'000);
      getrusage(RUSAGE_SELF, &after);
      is_idle = std::clock() - start < CLOCKS_PER_SEC / 1000 && after.ru_nvcsw - before.ru_nvcsw < 10;
    }
    BOOST_CHECK(is_idle);
  }
}

BOOST_AUTO_TEST_SUITE_END()

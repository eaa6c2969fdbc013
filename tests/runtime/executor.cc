// How machine code is cut into chunks and run.
#include "fixture.hpp"
#include "handmade.hpp"

#include <atomic>
#include <cfenv>
#include <cfloat>
#include <mutex>
#include <set>
#include <thread>

using handmade::Role;
using oclkit::between;

namespace {

std::mutex mutex;
std::vector<oclkit_native_chunk> chunks;
std::set<std::thread::id> threads;
std::atomic<int> pause_ms{0};
std::atomic<bool> arithmetic_is_default{true};

// Notes the chunk, and faults if the argument says so.
void observe(const oclkit_native_chunk *chunk) {
  if (const int status = *static_cast<int *>(chunk->arguments[0]))
    chunk->thread->fail(chunk->thread, OCLKIT_FAULT_EXIT, status, nullptr);
  const volatile float tiny = FLT_MIN, third = 1;
  if (tiny / 4 == 0 || third / 3 != 1.0F / 3) arithmetic_is_default = false;
  std::this_thread::sleep_for(std::chrono::milliseconds(pause_ms));
  const std::lock_guard lock(mutex);
  chunks.push_back(*chunk);
  threads.insert(std::this_thread::get_id());
}

constexpr oclkit_native_kernel observer[] = {{{observe}, nullptr}};

struct Observed : OnDevice {
  Observed() { chunks.clear(), threads.clear(), pause_ms = 0; }

  static oclkit::Kernel kernel(unsigned indices, std::uint64_t cost) {
    handmade::Module module;
    auto &variant =
        handmade::add_kernel(module, "k", indices, {handmade::int_parameter("status", Role::value)}, {"native"})
            .variants[0];
    variant.cost = cost;
    variant.chunks_agree = true;
    return handmade::embed(module, {}, observer).kernel("k");
  }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(executor, Observed)

BOOST_AUTO_TEST_CASE(chunks_cover_the_range_once) {
  using Sizes = std::array<std::int64_t, 3>;
  for (const auto [nx, ny, nz] :
       {Sizes{1, 1, 1}, {100003, 1, 1}, {65, 3, 1}, {1, 1, 999}, {7, 501, 3}, {300, 31, 17}}) {
    for (const std::uint64_t cost : {0, 20}) {
      chunks.clear();
      kernel(3, cost)(device, between({-5, 2, -1}, {nx - 5, ny + 2, nz - 1}), 0);
      device.finish();
      std::vector<int> visits(nx * ny * nz);
      for (const oclkit_native_chunk &chunk : chunks) {
        BOOST_REQUIRE_EQUAL((chunk.begin[0] + 5) % 64, 0);
        for (auto z = chunk.begin[2]; z < chunk.end[2]; ++z)
          for (auto y = chunk.begin[1]; y < chunk.end[1]; ++y)
            for (auto x = chunk.begin[0]; x < chunk.end[0]; ++x) ++visits.at(((z + 1) * ny + y - 2) * nx + x + 5);
      }
      BOOST_CHECK(visits == std::vector<int>(visits.size(), 1));
    }
  }
}

BOOST_AUTO_TEST_CASE(small_cheap_ranges_are_one_chunk) {
  kernel(1, 5)(device, 1000, 0);
  kernel(1, 5)(device, 0, 0);
  device.finish();
  BOOST_CHECK_EQUAL(chunks.size(), 1U);
}

// The test runs with OCLKIT_THREADS=3. The brief launches first make the runtime expect another.
BOOST_AUTO_TEST_CASE(slow_work_gets_every_thread) {
  const oclkit::Kernel slow = kernel(1, 0);
  for (int i = 0; i < 5; ++i) slow(device, 640, 0);
  device.finish();
  threads.clear();
  pause_ms = 100;
  slow(device, 640, 0);
  device.finish();
  BOOST_CHECK_EQUAL(threads.size(), 3U);
}

BOOST_AUTO_TEST_CASE(the_callers_rounding_mode_does_not_leak) {
  std::fesetround(FE_DOWNWARD);
  const oclkit::Device opened_later;
  kernel(1, 0)(opened_later, 10000, 0);
  opened_later.finish();
  std::fesetround(FE_TONEAREST);
  BOOST_CHECK(arithmetic_is_default);
}

BOOST_AUTO_TEST_CASE(the_first_fault_is_thrown_once) {
  kernel(1, 0)(device, 10000, 7);
  kernel(1, 0)(device, 10000, 8);
  CHECK_ERROR(device.finish(), "k: exit(7)");
  kernel(1, 0)(device, 1, 0);
  device.finish();
  BOOST_CHECK_EQUAL(chunks.size(), 1U);
}

BOOST_AUTO_TEST_SUITE_END()

#include "host_only.hpp"
#include "check.hpp"

#include <malloc.h>
#include <optional>

extern "C" void dates(long, long *);

CASE(indices_have_their_own_static_results) {
  constexpr long count = 50000;
  Buffer<long> out(device, count);
  kernels::dates(device, count, out);
  const vector<long> values = out.read();
  vector<long> expected(count);
  for (long i = 0; i < count; ++i) dates(i, expected.data());
  CHECK(values == expected);
}

constexpr int blocks = 4000, block_size = 8192;

static long mib_in_use() { return static_cast<long>(mallinfo2().uordblks >> 20); }

CASE(a_closed_device_frees_its_blocks_and_no_others) {
  kernels::hold(device, blocks, block_size);
  device.finish();
  const long before = mib_in_use();
  Buffer<int> value(device, 1);
  for (const bool is_last_to_run : {true, false}) {
    std::optional<Device> other(std::in_place);
    kernels::hold(*other, blocks, block_size);
    kernels::drop_some(*other, blocks);
    other->finish();
    CHECK(mib_in_use() > before + 15);
    if (!is_last_to_run) kernels::peek(device, 0, value), device.finish();
    other.reset();
    CHECK(std::abs(mib_in_use() - before) <= 1);
  }
  kernels::peek(device, 77, value);
  CHECK(value.read()[0] == 77);
}

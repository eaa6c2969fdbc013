// The measures of a library's overheads, which need little of it: two buffers, and a kernel that counts its launches.
#pragma once

#include "common/worker.hpp"

#include <fstream>
#include <memory>
#include <numeric>
#include <vector>

namespace bench {

class Api {
public:
  virtual ~Api() = default;
  /// Replaces the buffer. The second one always has one element.
  virtual void allocate(std::size_t count) = 0;
  virtual void write(const std::vector<int> &values) = 0;
  virtual void read(std::vector<int> &values) = 0;
  /// Stores the first element plus 1 in the second buffer, without waiting, and swaps the two, as a time loop does.
  virtual void launch() = 0;
  virtual void finish() = 0;
};

inline std::size_t transfer_count() { return (quick() ? 16 << 20 : 256 << 20) / sizeof(int); }

inline double resident_bytes() {
  double size = 0, resident = 0;
  if (!(std::ifstream("/proc/self/statm") >> size >> resident)) throw std::runtime_error("cannot read statm");
  return resident * sysconf(_SC_PAGESIZE);
}

/// The seconds of each of `count` launches in a row, with one wait at the end.
inline double time_launches(Api &api, int count) {
  std::vector<int> counter{0};
  api.write(counter);
  api.finish();
  const double elapsed = seconds([&] {
    for (int i = 0; i < count; ++i) api.launch();
    api.finish();
  });
  api.read(counter);
  if (counter[0] != count)
    throw std::runtime_error("wrong result: " + std::to_string(counter[0]) + " of " + std::to_string(count) + " ran");
  return elapsed / std::max(count, 1);
}

/// Sends a vector to the device and back, and returns it.
inline std::shared_ptr<std::vector<int>> round_trip(Api &api) {
  auto values = std::make_shared<std::vector<int>>(transfer_count());
  api.allocate(values->size());
  std::iota(values->begin(), values->end(), 1);
  api.write(*values);
  std::fill(values->begin(), values->end(), 0);
  api.read(*values);
  int expected = 1;
  for (const int value : *values)
    if (value != expected++) throw std::runtime_error("wrong result: a transfer changed the data");
  return values;
}

/// Unless `launches`, the kernel is never built, which leaves the driver's compiler out of the memory.
inline Trial overhead_trial(const std::string &name, const std::shared_ptr<Api> &api, bool launches = true) {
  if (name == "write" || name == "read") {
    const auto transfer = [api, values = round_trip(*api), writes = name == "write"] {
      writes ? api->write(*values) : api->read(*values);
      api->finish();
    };
    return {[transfer] { return transfer_count() * sizeof(int) / seconds(transfer); }, ""};
  }
  api->allocate(1);
  time_launches(*api, launches ? 1 : 0);
  const int batch = quick() ? 500 : 10000;
  if (name == "launch") return {[api, batch] { return time_launches(*api, batch); }, ""};
  if (name == "startup" || name == "resident") return {[api] { return resident_bytes(); }, ""};
  if (name == "resident-staging") return {[api, values = round_trip(*api)] { return resident_bytes(); }, ""};
  if (name != "growth") throw std::runtime_error("no case is called " + name);
  const auto after = [api, batch](int batches) {
    for (int i = 0; i < batches; ++i) time_launches(*api, batch);
    return resident_bytes();
  };
  return {[after, before = after(5)] { return after(100) - before; }, ""};
}

} // namespace bench

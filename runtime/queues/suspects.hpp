// A kernel that makes a bad access on a GPU ends its queue. The driver says so only later, and only with a number.
#pragma once

#include "devices/status.hpp"

#include <array>
#include <atomic>
#include <mutex>

namespace oclkit::core {

/// The kernels that a queue has been given since its last successful wait. Thread-safe.
class Suspects {
public:
  /// It takes no lock, since every launch asks.
  bool lacks(cl_kernel kernel) const noexcept {
    for (const std::atomic<cl_kernel> &place : kernels_)
      if (cl_kernel known = place.load(std::memory_order_relaxed); !known || known == kernel) return !known;
    return !has_more_.load(std::memory_order_relaxed);
  }
  /// With no name, the driver is asked for it.
  void add(cl_kernel kernel, std::string_view name) noexcept;
  void clear() noexcept;
  /// "'a', 'b'", in the order of their first launches. Empty if there are none.
  std::string names() const;

private:
  static constexpr std::size_t most = 32;
  std::array<std::atomic<cl_kernel>, most> kernels_{};
  std::atomic<bool> has_more_{false};
  mutable std::mutex mutex_;
  std::array<std::string, most> names_;
};

/// What to add to the message of a call that has failed with `status`. Empty unless a kernel may be the cause.
std::string blame_kernels(cl_int status);

} // namespace oclkit::core

// Waiting for another thread: first by spinning, and then asleep.
#pragma once

#include "process/process.hpp"

#include <atomic>
#include <sched.h>

namespace oclkit::core {

/// Waits for about `most_ns` at most, and returns whether `condition` holds. For the first `eager_ns` it makes no
/// system call. After that it offers its core to other threads, of which one may be the awaited one.
template <class Condition> bool spin_until(Condition condition, std::uint64_t eager_ns, std::uint64_t most_ns) {
  for (std::uint64_t start = 0;;) {
    for (int i = 0; i < 32; ++i) {
      if (condition()) return true;
#ifdef __x86_64__
      __builtin_ia32_pause();
#else
      asm volatile("isb");
#endif
    }
    const std::uint64_t now = now_ns();
    if (start == 0) start = now;
    if (now - start >= most_ns) return condition();
    if (now - start >= eager_ns) sched_yield();
  }
}

/// A place to sleep, where waking makes a system call only if somebody sleeps. Each sleeper has one of 32 bits, which
/// several may share.
class Bell {
public:
  static constexpr std::uint32_t everyone = ~std::uint32_t{0};

  /// Sleeps until `ring` is called with `bit`, or for `most_ns` if that is not 0. It does not sleep if `condition`
  /// holds, so whoever makes that hold and then rings is never missed. It may also return for no reason.
  template <class Condition> void sleep_unless(Condition condition, std::uint64_t most_ns = 0, std::uint32_t bit = 1) {
    const std::uint32_t seen = rings_;
    asleep_ |= bit;
    if (!condition()) sleep(seen, bit, most_ns);
  }

  /// The same with no limit, but rings for other bits do not end it.
  template <class Condition> void sleep_until_rung(Condition condition, std::uint32_t bit) {
    asleep_ |= bit;
    for (std::uint32_t seen = rings_; (asleep_ & bit) != 0 && !condition(); seen = rings_) sleep(seen, bit, 0);
  }

  /// The bits of those who may be asleep. It is only a hint.
  std::uint32_t sleepers() const { return asleep_.load(std::memory_order_relaxed); }

  void ring(std::uint32_t bits = everyone) noexcept {
    if (const std::uint32_t sleepers = asleep_.fetch_and(~bits) & bits) wake(sleepers);
  }

private:
  void sleep(std::uint32_t seen, std::uint32_t bit, std::uint64_t most_ns) noexcept;
  void wake(std::uint32_t bits) noexcept;

  std::atomic<std::uint32_t> asleep_{0};
  /// What sleepers wait on. Their bits would not do, since one that has been cleared may be set again by another.
  std::atomic<std::uint32_t> rings_{0};
};

} // namespace oclkit::core

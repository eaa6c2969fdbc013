#include "process/bell.hpp"

#include <climits>
#include <ctime>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace oclkit::core {

void Bell::sleep(std::uint32_t seen, std::uint32_t bit, std::uint64_t most_ns) noexcept {
  constexpr std::uint64_t second = 1'000'000'000;
  const std::uint64_t end = now_ns() + most_ns;
  const timespec deadline{static_cast<time_t>(end / second), static_cast<long>(end % second)};
  syscall(SYS_futex, &rings_, FUTEX_WAIT_BITSET_PRIVATE, seen, most_ns != 0 ? &deadline : nullptr, nullptr, bit);
}

void Bell::wake(std::uint32_t bits) noexcept {
  ++rings_;
  syscall(SYS_futex, &rings_, FUTEX_WAKE_BITSET_PRIVATE, INT_MAX, nullptr, nullptr, bits);
}

} // namespace oclkit::core

// Spreads the benchmark's own work, such as making inputs and checking results, over the host's cores.
#pragma once

#include <algorithm>
#include <cstring>
#include <functional>
#include <thread>
#include <vector>

namespace bench {

/// Calls `work` for adjacent shares of 0 up to `count`, each in a thread of its own.
inline void in_parallel(std::size_t count, const std::function<void(std::size_t begin, std::size_t end)> &work) {
  const std::size_t shares = std::min<std::size_t>(std::thread::hardware_concurrency(), count >> 14);
  if (shares < 2) return work(0, count);
  std::vector<std::thread> threads;
  for (std::size_t i = 0; i < shares; ++i) threads.emplace_back(work, count * i / shares, count * (i + 1) / shares);
  for (std::thread &thread : threads) thread.join();
}

inline void copy_in_parallel(void *to, const void *from, std::size_t bytes) {
  constexpr std::size_t line = 64;
  in_parallel((bytes + line - 1) / line, [=](std::size_t begin, std::size_t end) {
    std::memcpy(static_cast<char *>(to) + begin * line, static_cast<const char *>(from) + begin * line,
                std::min(end * line, bytes) - begin * line);
  });
}

} // namespace bench

// Kernels print to C's streams, which a notebook does not show.
#pragma once

#include <array>
#include <cstdio>
#include <mutex>
#include <string>
#include <utility>

namespace oclkit::python {

/// Stands in for one of C's streams. It is never destroyed, since another thread may be printing.
struct CapturedStream {
  explicit CapturedStream(std::FILE *&variable) : variable(variable), original(variable) {
    const auto write = [](void *cookie, const char *bytes, std::size_t count) {
      auto &self = *static_cast<CapturedStream *>(cookie);
      const std::lock_guard lock(self.mutex);
      self.text.append(bytes, count);
      return static_cast<ssize_t>(count);
    };
    own = fopencookie(this, "w", {nullptr, write, nullptr, nullptr});
  }

  std::string take() {
    std::fflush(original), std::fflush(own);
    const std::lock_guard lock(mutex);
    return std::exchange(text, {});
  }

  std::FILE *&variable, *original, *own;
  std::mutex mutex;
  std::string text;
};

inline const std::array<CapturedStream *, 2> &captured_streams() {
  static const std::array streams{new CapturedStream(stdout), new CapturedStream(stderr)};
  return streams;
}

inline void capture_output(bool is_on) {
  for (CapturedStream *stream : captured_streams()) stream->variable = is_on ? stream->own : stream->original;
}

/// What has been captured of stdout and stderr. It flushes the rest.
inline std::pair<std::string, std::string> take_output() {
  return {captured_streams()[0]->take(), captured_streams()[1]->take()};
}

} // namespace oclkit::python

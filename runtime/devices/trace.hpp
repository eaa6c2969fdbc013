// OCLKIT_TRACE: a timeline of builds, transfers and launches, written at exit.
#pragma once

#include "devices/handle.hpp"

#include <cstdint>

namespace oclkit::core {

bool tracing();

/// Records the time that the host spends in a scope. `category` must be a literal.
class TraceSpan {
public:
  TraceSpan(const char *category, std::string_view name, std::uint64_t bytes = 0);
  TraceSpan(const TraceSpan &) = delete;
  TraceSpan &operator=(const TraceSpan &) = delete;
  ~TraceSpan();

private:
  const char *category_;
  std::string name_;
  std::uint64_t bytes_;
  std::uint64_t start_ = 0;
};

/// Records one command. Pass `event()` to the clEnqueue... function, and call `enqueued` if that succeeds.
class TracedCommand {
public:
  explicit TracedCommand(cl_event *wanted) : event_(wanted) {
    if (!tracing()) return;
    start_ = now_ns();
    if (!wanted) event_ = own_.out();
  }
  TracedCommand(const TracedCommand &) = delete;
  TracedCommand &operator=(const TracedCommand &) = delete;

  cl_event *event() const { return event_; }
  void enqueued(const char *category, std::string_view name, std::uint64_t bytes = 0) const {
    if (start_ != 0) record(category, name, bytes);
  }

private:
  void record(const char *category, std::string_view name, std::uint64_t bytes) const;

  cl_event *event_;
  Handle<cl_event> own_;
  std::uint64_t start_ = 0;
};

} // namespace oclkit::core

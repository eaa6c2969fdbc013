// Waiting. A wait also prints what C kernels have printed, and throws a Fault if one has stopped early.
#pragma once

#include "core/handle.hpp"

#include <memory>

namespace oclkit::core {

void finish(cl_command_queue queue);

/// An empty list is no error.
void wait(cl_uint count, const cl_event *events);

/// Waits for the event first. Its queue must have profiling on. `point` is a CL_PROFILING_COMMAND_...
cl_ulong event_time_ns(cl_event event, cl_profiling_info point);

/// From the command's start to its end.
double event_milliseconds(cl_event event);

/// A command that does nothing but keep `order`.
void enqueue_nothing(cl_command_queue queue, const Order &order);

/// A place where kernels leave output and faults.
class Reporter {
public:
  virtual ~Reporter() = default;
  /// Prints, clears and throws what is there.
  virtual void report(cl_command_queue queue) = 0;
};

/// Has the next wait on `queue` ask `reporter`. Call it after the launch has been enqueued.
void expect_report(cl_command_queue queue, const std::shared_ptr<Reporter> &reporter);

/// For those who have waited by other means. Costs nothing unless a report is expected.
void collect_reports(cl_command_queue queue);

void forget_reports(cl_command_queue queue) noexcept;

} // namespace oclkit::core

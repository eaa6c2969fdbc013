// Waiting. A wait also prints what C kernels have printed, and throws a Fault if one has stopped early.
#pragma once

#include "queues/faults.hpp"

#include <memory>
#include <vector>

namespace oclkit::core {

void finish(cl_command_queue queue);

/// An empty list is no error. The faults of launches after `covered` are left for a later wait.
void wait(cl_uint count, const cl_event *events, Ticket covered = every_launch);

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
  /// Prints and clears what is there, and passes a fault to `record_fault`.
  virtual void report(cl_command_queue queue) = 0;
  /// Whether a wait on some queue is due to ask it.
  virtual bool is_awaited() = 0;
};

/// Has the next wait on `queue` ask `reporter`. Call it after the launch has been enqueued.
void expect_report(cl_command_queue queue, const std::shared_ptr<Reporter> &reporter, Ticket ticket);

/// For a reporter whose kernels the program can enqueue by itself, on any queue of the context.
void expect_reports_in(cl_context context, std::weak_ptr<Reporter> reporter);
/// Asks those of the queue's context, unless a wait is due to ask them.
void gather_unawaited_reports(cl_command_queue queue);

/// Asks the reporters that are expected, and throws only if the driver fails. Costs nothing unless one is.
void gather_reports(cl_command_queue queue, Ticket covered);

/// For those who have waited by other means: gathers, and throws what this thread has yet to hear of.
void collect_reports(cl_command_queue queue, Ticket covered = every_launch);

std::vector<Handle<cl_command_queue>> queues_with_reports();

void forget_reports(cl_command_queue queue) noexcept;

} // namespace oclkit::core

#include "queues/wait.hpp"

#include "queues/backlog.hpp"
#include "queues/in_use.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <vector>

namespace oclkit::core {
namespace {

std::atomic<bool> any_expected{false};

struct Expected {
  struct Entry {
    Handle<cl_command_queue> queue;
    std::shared_ptr<Reporter> reporter;
    Ticket first, last;
  };
  std::mutex mutex;
  std::vector<Entry> entries;
  std::vector<std::pair<cl_context, std::weak_ptr<Reporter>>> in_contexts;

  std::vector<Entry> on(cl_command_queue queue) {
    const std::lock_guard lock(mutex);
    std::vector<Entry> found;
    for (const Entry &entry : entries)
      if (entry.queue.get() == queue) found.push_back(entry);
    return found;
  }

  // Keeps the entry if another thread has launched since `seen` was copied from it.
  void remove(const Entry &seen) {
    const std::lock_guard lock(mutex);
    for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
      if (entry->queue.get() != seen.queue.get() || entry->reporter != seen.reporter) continue;
      if (entry->last == seen.last) entries.erase(entry);
      break;
    }
    any_expected = !entries.empty();
  }
};

} // namespace

void finish(cl_command_queue queue) {
  if (exiting()) return throw_faults(queue, every_launch);
  require_driver();
  {
    Waiting waiting(queue);
    finish_commands(queue);
    waiting.succeeded();
  }
  release_ended();
  collect_reports(queue);
}

void wait(cl_uint count, const cl_event *events, Ticket covered) {
  if (count == 0 || exiting()) return;
  require_driver();
  // A mistake in the list is left for clWaitForEvents to name.
  cl_event last = events ? events[count - 1] : nullptr;
  cl_command_queue queue = nullptr;
  if (last) clGetEventInfo(last, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), &queue, nullptr);
  {
    Waiting waiting(queue, last);
    check(clWaitForEvents(count, events), "clWaitForEvents");
    release_ended();
    for (cl_uint i = 0; i < count; ++i) {
      // Some drivers return success from the wait for an event that has failed.
      const auto status = OCLKIT_QUERY(cl_int, clGetEventInfo, events[i], CL_EVENT_COMMAND_EXECUTION_STATUS);
      if (status < 0) throw_status(status, "clWaitForEvents", "the awaited command");
    }
    waiting.succeeded();
  }
  if (count == 1 && queue) return collect_reports(queue, covered);
  for (cl_uint i = 0; i < count; ++i)
    collect_reports(OCLKIT_QUERY(cl_command_queue, clGetEventInfo, events[i], CL_EVENT_COMMAND_QUEUE), covered);
}

cl_ulong event_time_ns(cl_event event, cl_profiling_info point) {
  require_driver();
  // In an event's callback it has completed, and waiting is not allowed.
  if (OCLKIT_QUERY(cl_int, clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS) != CL_COMPLETE) wait(1, &event);
  return OCLKIT_QUERY(cl_ulong, clGetEventProfilingInfo, event, point);
}

double event_milliseconds(cl_event event) {
  const cl_ulong end = event_time_ns(event, CL_PROFILING_COMMAND_END);
  return static_cast<double>(end - event_time_ns(event, CL_PROFILING_COMMAND_START)) * 1e-6;
}

void enqueue_nothing(cl_command_queue queue, const Order &order) {
  require_driver();
  if (order.count == 0 && !order.event) return;
  check(clEnqueueMarkerWithWaitList(queue, order.count, order.list(), order.event), "clEnqueueMarkerWithWaitList");
  note_command(queue, order);
}

void expect_report(cl_command_queue queue, const std::shared_ptr<Reporter> &reporter, Ticket ticket) {
  auto &expected = immortal<Expected>();
  const std::lock_guard lock(expected.mutex);
  for (Expected::Entry &entry : expected.entries) {
    if (entry.queue.get() != queue || entry.reporter != reporter) continue;
    entry.last = ticket;
    return;
  }
  expected.entries.push_back({Handle<cl_command_queue>::share(queue), reporter, ticket, ticket});
  any_expected = true;
}

void expect_reports_in(cl_context context, std::weak_ptr<Reporter> reporter) {
  auto &expected = immortal<Expected>();
  const std::lock_guard lock(expected.mutex);
  auto &all = expected.in_contexts;
  all.erase(std::remove_if(all.begin(), all.end(), [](const auto &entry) { return entry.second.expired(); }),
            all.end());
  all.emplace_back(context, std::move(reporter));
}

void gather_unawaited_reports(cl_command_queue queue) {
  auto &expected = immortal<Expected>();
  std::unique_lock lock(expected.mutex);
  const auto all = expected.in_contexts;
  lock.unlock();
  for (const auto &[context, known] : all)
    if (const auto reporter = known.lock();
        reporter && !reporter->is_awaited() &&
        context == OCLKIT_QUERY(cl_context, clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT))
      reporter->report(queue);
}

void gather_reports(cl_command_queue queue, Ticket covered) {
  if (!any_expected) return;
  auto &expected = immortal<Expected>();
  for (const Expected::Entry &entry : expected.on(queue)) {
    if (entry.first > covered) continue;
    entry.reporter->report(queue);
    expected.remove(entry);
  }
}

void collect_reports(cl_command_queue queue, Ticket covered) {
  gather_reports(queue, covered);
  throw_faults(queue, covered);
}

std::vector<Handle<cl_command_queue>> queues_with_reports() {
  auto &expected = immortal<Expected>();
  const std::lock_guard lock(expected.mutex);
  std::vector<Handle<cl_command_queue>> queues;
  queues.reserve(expected.entries.size());
  for (const Expected::Entry &entry : expected.entries) queues.push_back(entry.queue);
  return queues;
}

void forget_reports(cl_command_queue queue) noexcept {
  auto &expected = immortal<Expected>();
  for (const Expected::Entry &entry : expected.on(queue)) expected.remove(entry);
}

} // namespace oclkit::core

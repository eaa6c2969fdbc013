#include "queues/drain.hpp"

#include "process/signals.hpp"
#include "queues/backlog.hpp"
#include "queues/in_use.hpp"
#include "queues/wait.hpp"

#include <cstring>
#include <exception>

namespace oclkit::core {
namespace {

// Another thread may be about to complete the event.
constexpr double patience_with_user_events = 5;

// Not clFinish, which neither a signal nor a clock can end. If the driver refuses, the caller's clFinish will say why.
bool poll_queue(cl_command_queue queue, const std::function<bool(double)> &gives_up) {
  close_batch(queue);
  Handle<cl_event> end;
  if (clEnqueueMarkerWithWaitList(queue, 0, nullptr, end.out()) != CL_SUCCESS || clFlush(queue) != CL_SUCCESS)
    return true;
  return poll_event(end.get(), gives_up);
}

bool is_stuck(Backlog *backlog, double seconds) {
  return backlog && seconds > patience_with_user_events && backlog->is_held();
}

void conclude(cl_command_queue queue, Backlog *backlog) noexcept {
  const bool has_been_told = backlog && backlog->wait_has_failed;
  try {
    Waiting waiting(queue);
    close_batch(queue);
    check(clFinish(queue), "clFinish");
    gather_reports(queue, every_launch);
    if (backlog && backlog->may_be_held()) gather_unawaited_reports(queue);
    waiting.succeeded();
  } catch (const std::exception &error) {
    if (!has_been_told) report_lost(std::string("in work that nobody waited for: ") + error.what());
  }
  release_ended();
}

} // namespace

bool drain(cl_command_queue queue) noexcept {
  Backlog *backlog = Backlog::find(queue);
  if (backlog && backlog->is_held() && !poll_queue(queue, [&](double seconds) { return is_stuck(backlog, seconds); }))
    return false;
  conclude(queue, backlog);
  return true;
}

void drain(cl_event event) noexcept {
  if (!driver_usable() || is_over(event)) return;
  cl_command_queue queue = nullptr;
  clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), &queue, nullptr);
  if (Backlog *backlog = Backlog::find(queue); !backlog || !backlog->is_held())
    clWaitForEvents(1, &event);
  else if (std::uncaught_exceptions() != 0) // Otherwise this thread may be on its way to complete the user event.
    poll_event(event, [&](double seconds) { return is_stuck(backlog, seconds); });
}

bool falls_idle(cl_command_queue queue) {
  close_batch(queue);
  const Backlog *backlog = Backlog::find(queue);
  if (backlog && backlog->may_be_held() && !poll_queue(queue, [](double seconds) { return seconds > 0.1; }))
    return false;
  check(clFinish(queue), "clFinish");
  return true;
}

void drain_all() {
  std::vector<Handle<cl_command_queue>> queues = queues_with_reports();
  Backlog::for_each([&](Backlog &backlog) { queues.push_back(Handle<cl_command_queue>::share(backlog.queue())); });
  const SignalWatch signals;
  for (const Handle<cl_command_queue> &queue : queues) {
    Backlog *backlog = Backlog::find(queue.get());
    const auto gives_up = [&](double seconds) {
      note_exit_is_busy();
      return SignalWatch::caught() || is_stuck(backlog, seconds);
    };
    if (poll_queue(queue.get(), gives_up)) {
      conclude(queue.get(), backlog);
      continue;
    }
    const int signal = SignalWatch::caught();
    report_lost(signal ? std::string("queued work was abandoned at exit, after a signal: ") + strsignal(signal)
                       : "queued work never ran, for it waits for a user event that was not completed before exit");
    return stop_using_driver();
  }
}

} // namespace oclkit::core

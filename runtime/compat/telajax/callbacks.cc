#include "callbacks.hpp"

#include "queues/wait.hpp"

#include <atomic>
#include <condition_variable>
#include <map>
#include <vector>

namespace telajax {
namespace {

thread_local bool in_callback = false;
std::atomic<std::size_t> unfinished{0};

// The driver knows a callback by its number, so a notice that comes after a waiter has run it finds nothing.
class Callbacks {
public:
  std::uintptr_t add(cl_event event, telajax_callback_t function, void *user_data) {
    Callback callback{core::Handle<cl_event>::share(event), function, user_data};
    const std::lock_guard lock(mutex_);
    callbacks_.emplace(++latest_, std::move(callback));
    ++unfinished;
    return latest_;
  }

  void remove(std::uintptr_t number) {
    std::unique_lock lock(mutex_);
    const auto removed = callbacks_.extract(number);
    if (removed) --unfinished;
    lock.unlock();
    finished_.notify_all();
  }

  /// Does nothing if another thread has started it.
  void run(std::uintptr_t number, cl_int status) {
    std::unique_lock lock(mutex_);
    const auto found = callbacks_.find(number);
    if (found == callbacks_.end() || std::exchange(found->second.started, true)) return;
    const Callback &callback = found->second;
    lock.unlock();
    const bool was_in_callback = std::exchange(in_callback, true);
    callback.function(callback.event.get(), status, callback.user_data);
    in_callback = was_in_callback;
    remove(number);
  }

  void finish_those_due() {
    // A driver may hold an event's lock while it notifies us, so events are not queried under ours.
    for (const auto &[number, event] : snapshot()) {
      const auto status = OCLKIT_QUERY(cl_int, clGetEventInfo, event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS);
      if (status > CL_COMPLETE) continue;
      run(number, status);
      std::unique_lock lock(mutex_);
      while (callbacks_.count(number) != 0) finished_.wait(lock);
    }
  }

private:
  struct Callback {
    core::Handle<cl_event> event;
    telajax_callback_t function;
    void *user_data;
    bool started = false;
  };

  std::vector<std::pair<std::uintptr_t, core::Handle<cl_event>>> snapshot() {
    std::vector<std::pair<std::uintptr_t, core::Handle<cl_event>>> events;
    const std::lock_guard lock(mutex_);
    events.reserve(callbacks_.size());
    for (const auto &[number, callback] : callbacks_) events.emplace_back(number, callback.event);
    return events;
  }

  std::mutex mutex_;
  std::condition_variable finished_;
  std::map<std::uintptr_t, Callback> callbacks_;
  std::uintptr_t latest_ = 0;
};

void CL_CALLBACK on_completion(cl_event, cl_int status, void *number) {
  core::immortal<Callbacks>().run(reinterpret_cast<std::uintptr_t>(number), status);
}

} // namespace

void add_callback(cl_event event, telajax_callback_t callback, void *user_data) {
  core::require_driver();
  required(callback, "the callback");
  // The callback may run at once, and release the program's reference.
  const auto held = core::Handle<cl_event>::share(required(event, "the event"));
  // A program that only polls for its callback's result would otherwise wait for ever on some drivers.
  if (const auto queue = OCLKIT_QUERY(cl_command_queue, clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE))
    core::check(clFlush(queue), "clFlush");
  auto &callbacks = core::immortal<Callbacks>();
  const std::uintptr_t number = callbacks.add(event, callback, user_data);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const cl_int status = clSetEventCallback(event, CL_COMPLETE, on_completion, reinterpret_cast<void *>(number));
  if (status != CL_SUCCESS) callbacks.remove(number);
  core::check(status, "clSetEventCallback");
}

void finish_callbacks() {
  if (unfinished != 0 && !in_callback && core::driver_usable()) core::immortal<Callbacks>().finish_those_due();
}

} // namespace telajax

using namespace telajax;

int telajax_event_set_callback(telajax_callback_t callback, void *user_data, event_t event) {
  return attempt(__func__, [&] { add_callback(event, callback, user_data); });
}

int telajax_event_wait(int n, const event_t *list) {
  return attempt(__func__, [&] {
    if (n < 0) throw Error("the number of events is " + std::to_string(n));
    // A callback may release an event while we still ask about it.
    std::vector<core::Handle<cl_event>> held;
    held.reserve(n);
    for (int i = 0; i < n; ++i)
      held.push_back(core::Handle<cl_event>::share(required(required(list, "the list")[i], "an event")));
    wait_with_callbacks([&] { core::wait(n, list); });
  });
}

int telajax_event_release(event_t event) {
  return attempt(__func__, [&] { const core::Handle<cl_event> released(required(event, "the event")); });
}

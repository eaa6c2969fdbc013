#include "queues/backlog.hpp"

#include "devices/trace.hpp"

#include <algorithm>
#include <unistd.h>
#include <unordered_map>

namespace oclkit::core {
namespace {

// A Backlog is used again and never freed, so a thread can remember the last one that it found.
struct Backlogs {
  std::mutex mutex;
  std::unordered_map<cl_command_queue, Backlog *> open;
  std::vector<Backlog *> spare;
};

} // namespace

Backlog &Backlog::open(cl_command_queue queue, const DeviceInfo &device, bool in_order) {
  kernels_to_blame = blame_kernels;
  auto &all = immortal<Backlogs>();
  const std::lock_guard lock(all.mutex);
  if (const auto found = all.open.find(queue); found != all.open.end()) return ++found->second->users_, *found->second;
  if (all.spare.empty()) all.spare.push_back(new Backlog);
  Backlog &backlog = *all.spare.back();
  backlog.device_name_ = device.name;
  all.open[queue] = &backlog;
  all.spare.pop_back();
  backlog.users_ = 1;
  backlog.needs_flush_ = device.quirks.needs_flush;
  backlog.markers_are_slow_ = device.quirks.markers_are_slow;
  backlog.compiles_at_launch_ = device.quirks.compiles_at_launch;
  backlog.has_batches_ = device.quirks.allows_batches;
  backlog.in_order_ = in_order;
  backlog.may_be_held_ = true;
  backlog.wait_has_failed = false;
  backlog.next_milestone_ = backlog.load_ + 256;
  backlog.queue_ = Handle<cl_command_queue>::share(queue).detach();
  return backlog;
}

bool Backlog::close() {
  Handle<cl_command_queue> released;
  std::deque<Milestone> milestones;
  std::vector<Handle<cl_event>> user_events;
  auto &all = immortal<Backlogs>();
  const std::lock_guard lock(all.mutex);
  if (--users_ != 0) return false;
  released = Handle(queue_.exchange(nullptr));
  milestones.swap(milestones_);
  user_events.swap(user_events_);
  allowance_ = allowed_until_ = 0;
  shapes_.clear();
  suspects_.clear();
  batches_.clear();
  all.open.erase(released.get());
  all.spare.push_back(this);
  return true;
}

[[gnu::hot]] Backlog *Backlog::find(cl_command_queue queue) noexcept {
  static thread_local Backlog *last = nullptr;
  if (!queue) return nullptr;
  if (last && last->queue_ == queue) return last;
  auto &all = immortal<Backlogs>();
  const std::lock_guard lock(all.mutex);
  const auto found = all.open.find(queue);
  return found == all.open.end() ? nullptr : last = found->second;
}

void Backlog::for_each(const std::function<void(Backlog &)> &visit) {
  auto &all = immortal<Backlogs>();
  const std::lock_guard lock(all.mutex);
  for (const auto &[queue, backlog] : all.open) visit(*backlog);
}

bool Backlog::add_to_batch(const HostCommand &command, const Order &order, std::string_view name) {
  if (!has_batches_ || !in_order_ || may_be_held_ || order.count != 0 || order.event || tracing() || !is_running() ||
      !Batches::can_hold(command))
    return false;
  if (batches_.add(queue(), command, name)) count(order);
  if (may_be_held_) batches_.close(); // Another thread has taken the handle meanwhile.
  return true;
}

void Backlog::note_user_events(const Order &order) noexcept try {
  for (cl_uint i = 0; i < order.count; ++i) {
    cl_event event = order.after[i];
    if (OCLKIT_QUERY(cl_command_type, clGetEventInfo, event, CL_EVENT_COMMAND_TYPE) != CL_COMMAND_USER) continue;
    const std::lock_guard lock(mutex_);
    while (!user_events_.empty() && is_over(user_events_.front().get())) user_events_.erase(user_events_.begin());
    if (user_events_.empty() || user_events_.back().get() != event)
      user_events_.push_back(Handle<cl_event>::share(event));
  }
} catch (const std::exception &) { // NOLINT(bugprone-empty-catch): it is then like one that the program has enqueued
}

bool Backlog::is_held() noexcept {
  const std::lock_guard lock(mutex_);
  return std::any_of(user_events_.begin(), user_events_.end(), [](const auto &event) { return !is_over(event.get()); });
}

// A queue that waits for a user event cannot be told from one that is busy, and this thread may be the one to complete
// that event. So where the queue may be held, we wait only while it makes progress, which frequent markers show.
void Backlog::push_back() noexcept try {
  constexpr std::uint64_t most_ahead = 2048;
  constexpr double patience = 1;
  const std::lock_guard lock(pacing_);
  const std::uint64_t load = load_;
  if (load <= next_milestone_) return;
  next_milestone_ = load + (may_be_held_ && !markers_are_slow_ ? 32 : 512);
  Handle<cl_event> marker;
  if (clEnqueueMarkerWithWaitList(queue(), 0, nullptr, marker.out()) != CL_SUCCESS) return;
  milestones_.push_back({std::move(marker), load});

  // The newest two are never waited for, so that large transfers still overlap with the host's work.
  for (; milestones_.size() > 2 && load > milestones_.front().load + most_ahead; milestones_.pop_front()) {
    if (cl_event oldest = milestones_.front().marker.get(); !may_be_held_) {
      clWaitForEvents(1, &oldest);
    } else if (!is_over(oldest)) {
      if (load < allowed_until_) return;
      clFlush(queue());
      if (!poll_event(oldest, [](double seconds) { return seconds > patience; })) {
        allowance_ = std::max(2 * allowance_, most_ahead / 2);
        allowed_until_ = load + allowance_;
        return;
      }
    }
    allowance_ = allowed_until_ = 0;
  }
} catch (const std::bad_alloc &) { // NOLINT(bugprone-empty-catch): the next milestone tries again
}

bool Backlog::has_compiled(std::size_t shape) {
  const std::lock_guard lock(mutex_);
  return shapes_.count(shape) != 0;
}

void Backlog::note_compiled(std::size_t shape) {
  constexpr std::size_t most_shapes = 4096;
  const std::lock_guard lock(mutex_);
  if (shapes_.size() == most_shapes) shapes_.clear();
  shapes_.insert(shape);
}

void note_command(cl_command_queue queue, const Order &order) noexcept {
  if (exiting())
    clFinish(queue); // No exit handler is left to wait for it.
  else if (Backlog *backlog = Backlog::find(queue))
    backlog->add(order);
  else
    clFlush(queue);
}

void close_batch(cl_command_queue queue) noexcept {
  if (Backlog *backlog = Backlog::find(queue)) backlog->close_batch();
}

void finish_commands(cl_command_queue queue) {
  if (Backlog *backlog = Backlog::find(queue)) {
    if (backlog->finish_batch()) return;
    backlog->close_batch();
  }
  check(clFinish(queue), "clFinish");
}

Waiting::Waiting(cl_command_queue queue, cl_event event) noexcept : backlog_(Backlog::find(queue)) {
  if (!backlog_) return;
  load_ = backlog_->load_;
  covers_all_ = backlog_->in_order_ && (!event || event == backlog_->last_event_);
}

Waiting::~Waiting() {
  if (!backlog_) return;
  backlog_->wait_has_failed.store(!succeeded_, std::memory_order_relaxed);
  if (succeeded_ && covers_all_ && load_ == backlog_->load_) backlog_->suspects_.clear();
}

bool is_over(cl_event event) noexcept {
  cl_int status = CL_COMPLETE;
  clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
  return status <= CL_COMPLETE;
}

bool poll_event(cl_event event, const std::function<bool(double)> &gives_up) {
  for (const std::uint64_t start = now_ns(); !is_over(event);) {
    const std::uint64_t waited = now_ns() - start;
    if (gives_up(static_cast<double>(waited) * 1e-9)) return false;
    usleep(std::min<std::uint64_t>(20 + waited / 8000, 5000));
  }
  return true;
}

} // namespace oclkit::core

// The commands that a queue has been given and has not yet run. A driver takes any number of them, and need not start
// one until the queue is flushed.
#pragma once

#include "devices/devices.hpp"
#include "devices/handle.hpp"
#include "queues/batches.hpp"
#include "queues/suspects.hpp"

#include <deque>
#include <functional>
#include <unordered_set>

namespace oclkit::core {

/// There is one for each OpenCL queue that a Queue holds. Thread-safe.
class alignas(64) Backlog {
public:
  /// Several may open one queue. The last to close it gets true.
  static Backlog &open(cl_command_queue queue, const DeviceInfo &device, bool in_order);
  bool close();
  /// Null for a queue that is not open.
  static Backlog *find(cl_command_queue queue) noexcept;
  /// `visit` must not call the driver, but to retain the queue.
  static void for_each(const std::function<void(Backlog &)> &visit);

  cl_command_queue queue() const { return queue_.load(std::memory_order_relaxed); }
  const std::string &device_name() const { return device_name_; }
  Suspects &suspects() { return suspects_; }

  /// Whether the program can make the queue wait for an event that only the program completes. At first it can.
  bool may_be_held() const { return may_be_held_; }
  void set_may_be_held(bool value) {
    may_be_held_ = value;
    batches_.close();
  }
  /// Whether one of our commands waits for such an event. Commands that the program enqueues itself are not seen.
  bool is_held() noexcept;

  /// Call after each command that does not block. It starts the command, and waits if the host is far ahead.
  void add(const Order &order) noexcept {
    close_batch();
    count(order);
  }
  /// Enqueues the command as part of a batch, or returns false if it needs one of the driver's to itself. That is so
  /// once the program has the queue's handle, for we do not see what it enqueues.
  bool add_to_batch(const HostCommand &command, const Order &order, std::string_view name);
  /// See Batches.
  bool has_open_batch() const { return has_batches_ && batches_.is_open(); }
  void close_batch() noexcept {
    if (!has_batches_) return;
    batches_.close();
    Batches::close_any();
  }
  bool finish_batch() noexcept { return has_batches_ && is_running() && batches_.finish(); }
  /// Counts memory that stays allocated until the commands so far, and the next one, have run.
  void charge(std::size_t bytes) noexcept {
    if (bytes < bytes_per_command) return;
    load_.fetch_add(bytes / bytes_per_command, std::memory_order_relaxed);
    batches_.close(); // A batch keeps its buffers until it ends.
  }

  /// Whether the driver compiles a kernel again for each shape of launch, on a thread of its own.
  bool compiles_at_launch() const { return compiles_at_launch_; }
  bool has_compiled(std::size_t shape);
  void note_compiled(std::size_t shape);

  /// Whether the latest wait has failed, so that the program knows if the queue is dead.
  std::atomic<bool> wait_has_failed{false};

private:
  friend class Waiting;
  static constexpr std::size_t bytes_per_command = 8192;
  struct Milestone {
    Handle<cl_event> marker;
    std::uint64_t load;
  };

  void count(const Order &order) noexcept {
    last_event_.store(order.event ? *order.event : nullptr, std::memory_order_relaxed);
    if (order.count != 0) note_user_events(order);
    if (needs_flush_) clFlush(queue()); // A failure shows at the next wait.
    if (load_.fetch_add(1, std::memory_order_relaxed) >= next_milestone_.load(std::memory_order_relaxed)) push_back();
  }
  void note_user_events(const Order &order) noexcept;
  void push_back() noexcept;

  // What every launch uses comes first, to share a line of the cache.
  std::atomic<cl_command_queue> queue_{nullptr};
  std::atomic<std::uint64_t> load_{0}, next_milestone_{0}; ///< in commands
  std::atomic<cl_event> last_event_{nullptr};              ///< of the latest command; only compared
  bool needs_flush_ = true, compiles_at_launch_ = false, in_order_ = true, markers_are_slow_ = false,
       has_batches_ = false;
  std::atomic<bool> may_be_held_{true};
  Suspects suspects_;

  unsigned users_ = 0;
  std::string device_name_;

  std::mutex pacing_; ///< guards the next three, and is held while waiting
  std::deque<Milestone> milestones_;
  std::uint64_t allowance_ = 0, allowed_until_ = 0;

  std::mutex mutex_; ///< guards the rest
  std::vector<Handle<cl_event>> user_events_;
  std::unordered_set<std::size_t> shapes_;

  Batches batches_;
};

/// Backlog::add, for any queue.
void note_command(cl_command_queue queue, const Order &order) noexcept;

/// Backlog::close_batch, for any queue. Call it before a call of the driver's that blocks.
void close_batch(cl_command_queue queue) noexcept;

/// What clFinish does, but an open batch may stay open. It collects no faults: see `finish`.
void finish_commands(cl_command_queue queue);

/// Lives during a call that waits for the queue's commands, or for `event` if that is given.
class Waiting {
public:
  explicit Waiting(cl_command_queue queue, cl_event event = nullptr) noexcept;
  Waiting(const Waiting &) = delete;
  Waiting &operator=(const Waiting &) = delete;
  ~Waiting();

  void succeeded() { succeeded_ = true; }

private:
  Backlog *backlog_;
  std::uint64_t load_ = 0;
  bool covers_all_ = false, succeeded_ = false;
};

/// Whether the event has completed or failed, or the driver cannot say.
bool is_over(cl_event event) noexcept;

/// Waits for an event of a flushed queue. Returns false as soon as `gives_up` does, given the seconds so far.
bool poll_event(cl_event event, const std::function<bool(double)> &gives_up);

} // namespace oclkit::core

// Launches of machine code that follow each other share one command of the driver's, which is a batch. A command of its
// own would cost each of them more than a small launch takes.
//
// The launches wait in a ring. The command keeps their place in the queue: it starts when the earlier commands have
// ended, and ends when its batch has been closed and has run. In between, its launches are run in order by whoever has
// the turn. That is the driver's thread, or a thread of the program's that waits for them anyway, and then no thread
// needs to be woken.
#pragma once

#include "devices/handle.hpp"
#include "process/bell.hpp"

#include <memory>
#include <mutex>
#include <vector>

namespace oclkit::core {

/// What clEnqueueNativeKernel takes, but that `block` already has the addresses of `memories`.
struct HostCommand {
  void(CL_CALLBACK *run)(void *block); ///< must not throw
  const std::vector<char> &block;
  const std::vector<cl_mem> &memories; ///< to be kept alive
  bool is_deferrable;                  ///< whether little is lost if it starts only when the host waits for it
};

/// The batches of one in-order queue, all of whose commands we know of. It is never destroyed. Thread-safe.
class Batches {
public:
  static bool can_hold(const HostCommand &command) { return command.block.size() <= capacity / 64; }

  /// Adds to the open batch, or else enqueues a new one and returns true. Waits while the ring is full.
  bool add(cl_command_queue queue, const HostCommand &command, std::string_view name);

  bool is_open() const { return open_.load() != nullptr; }

  /// Call after any other command has been enqueued, so that later launches follow it. Call it before a wait in the
  /// driver too, which would otherwise last until the batch is closed for being idle.
  void close() noexcept {
    if (is_open()) close_if(nullptr);
  }
  /// An open batch occupies a thread of the driver's, which any queue may need. So the process has at most one.
  static void close_any() noexcept;

  /// If the queue's last command is an open batch, this waits for the launches so far, and leaves it open. If it
  /// returns false, the caller must wait in the driver.
  bool finish() noexcept;

  /// Frees the ring of a queue that has been drained.
  void clear() noexcept { ring_.reset(); }

private:
  struct Batch;
  struct Entry;
  /// A count of the bytes that have gone through the ring.
  using Position = std::uint64_t;
  static constexpr Position capacity = 512 << 10, never = ~Position{0};

  static void CL_CALLBACK start(void *block);
  void hold(Batch &batch);
  void close_if(const Batch *batch) noexcept;
  Position write(const HostCommand &command, Position size);
  bool wait_for(Position target, bool may_give_up) noexcept;
  void sleep_until(Position target, std::uint64_t most_ns) noexcept;
  Position runnable() const;
  bool is_due() const;
  void run_next() noexcept;

  std::unique_ptr<char[]> ring_;
  std::mutex adding_; ///< held through all of `add`
  std::mutex mutex_;  ///< guards the batches, and changes of `open_`, `written_` and `limit_`
  std::atomic<Batch *> open_{nullptr};
  std::atomic<bool> waits_promptly_{false}; ///< whether the host's last wait came straight after its launches
  std::atomic<bool> is_urgent_{false};      ///< whether the driver's thread should not count on such a wait
  std::atomic<std::uint64_t> left_at_{0};   ///< the time since which launches have been left with nobody to run them

  alignas(64) std::atomic<Position> written_{0};
  Position known_done_ = 0; ///< a value that `done_` has had, which saves `add` from reading another core's line
  Bell driver_bell_;

  alignas(64) std::atomic<Position> done_{0};
  std::atomic<Position> limit_{0};       ///< the end of the batch that has started last; `never` while that is open
  std::atomic<Position> wake_at_{never}; ///< the least that a sleeping thread waits for
  std::atomic<unsigned> volunteers_{0};  ///< waiting threads that ask for the turn
  std::atomic<bool> turn_is_taken_{false};
  Bell waiters_bell_;
};

} // namespace oclkit::core

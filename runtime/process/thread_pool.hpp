// Threads that stay, for machine code and for staged transfers.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace oclkit::core {

/// The cores that this process may use, within its affinity mask, its cgroup's quota and its share among MPI ranks.
/// OCLKIT_THREADS overrides that, and OCLKIT_SERIAL makes it 1.
unsigned usable_cores();

/// Runs one task at a time. It is never destroyed.
class ThreadPool {
public:
  /// The task takes work until none is left, and must not throw. No two calls at once get the same `worker`.
  using Task = void (*)(void *data, unsigned worker);

  /// Starts no thread before `reserve`.
  ThreadPool(unsigned size, std::size_t stack_bytes) : size_(size), stack_bytes_(stack_bytes) {}

  unsigned size() const { return size_; }

  /// Makes sure that threads exist for that many workers.
  void reserve(unsigned workers);

  /// Calls `task` for worker 0, and for each other worker below `workers` whose thread wakes before some call has
  /// returned. Worker 0 is the caller's own thread if `caller_helps`.
  void run(Task task, void *data, unsigned workers, bool caller_helps);

private:
  void serve(unsigned worker);

  const unsigned size_;
  const std::size_t stack_bytes_;
  std::atomic<unsigned> started_{0};
  std::mutex turn_; // held through a whole run
  std::mutex mutex_;
  std::condition_variable wake_first_, wake_others_, done_;
  std::atomic<std::uint64_t> round_{0};
  std::atomic<unsigned> busy_{0};
  Task task_ = nullptr; // null once the work has run out
  void *data_ = nullptr;
  unsigned first_worker_ = 0, workers_ = 0;
};

/// The process has two, since it has one set of cores: a copy must go on while machine code runs.
ThreadPool &machine_code_threads();
ThreadPool &copying_threads();

} // namespace oclkit::core

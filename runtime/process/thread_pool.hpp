// Threads that stay, for machine code and for staged transfers.
#pragma once

#include "process/bell.hpp"

#include <memory>
#include <mutex>

namespace oclkit::core {

/// The cores that this process may use, within its affinity mask, its cgroup's quota and its share among MPI ranks.
/// OCLKIT_THREADS overrides that, and OCLKIT_SERIAL makes it 1.
unsigned usable_cores();

/// Runs one task at a time. It is never destroyed.
class ThreadPool {
public:
  /// It must not throw.
  using Task = void (*)(void *data, unsigned worker);

  /// Starts no thread before `reserve`.
  ThreadPool(unsigned size, std::size_t stack_bytes)
      : size_(size), stack_bytes_(stack_bytes), mailboxes_(new Mailbox[size]) {}

  unsigned size() const { return size_; }

  /// Makes sure that threads exist for that many workers.
  void reserve(unsigned workers);

  /// Calls `task` once for each worker below `workers`. Worker 0 is the caller's own thread if `caller_helps`. Every
  /// other has the same thread each time, but worker 0 makes the call for one that has not begun by the end of its own.
  void run(Task task, void *data, unsigned workers, bool caller_helps);

private:
  enum class State : std::uint32_t { idle, offered, busy, awaited };
  /// All that a thread spins on. Processors fetch lines in pairs.
  struct alignas(128) Mailbox {
    std::atomic<State> state{State::idle};
    unsigned workers = 0;
    Task task = nullptr;
    void *data = nullptr;
  };

  void offer(unsigned worker, Task task, void *data, unsigned workers);
  bool claim(unsigned worker, State next);
  void await(unsigned worker, std::uint64_t eager_ns, std::uint64_t most_ns);
  void lead(Task task, void *data, unsigned workers);
  void serve(unsigned worker);

  const unsigned size_;
  const std::size_t stack_bytes_;
  const std::unique_ptr<Mailbox[]> mailboxes_;
  std::atomic<unsigned> started_{0};
  std::mutex starting_;
  alignas(128) std::mutex turn_; // held through a whole run
  Bell offers_, returns_;
};

/// The process has two, since it has one set of cores: a copy must go on while machine code runs.
ThreadPool &machine_code_threads();
ThreadPool &copying_threads();

} // namespace oclkit::core

// Threads that stay, for machine code and for staged transfers.
#pragma once

#include "process/bell.hpp"

#include <memory>
#include <mutex>
#include <pthread.h>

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
      : size_(size), stack_bytes_(stack_bytes), mailboxes_(new Mailbox[size]), placements_(new Placement[size]) {}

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
  /// Some schedulers keep a thread on the core that woke it, although others are idle. Worker 0 then moves it away.
  struct Placement {
    pthread_t thread{};
    std::mutex mutex; ///< guards changes of the thread's cores
    cpu_set_t cores;  ///< those that it had before it was confined
    std::atomic<bool> wakes_on_leaders_core{false}, is_confined{false};
    std::uint64_t move_at = 0; ///< if it goes on missing its calls until then; 0 if it made the last
  };

  void offer(unsigned worker, Task task, void *data, unsigned workers);
  bool claim(unsigned worker, State next);
  void await(unsigned worker, std::uint64_t eager_ns, std::uint64_t most_ns);
  void move_away(unsigned worker);
  void release_confined(unsigned worker);
  void note_missed(unsigned worker);
  void wake(unsigned workers);
  void lead(Task task, void *data, unsigned workers);
  void serve(unsigned worker);

  const unsigned size_;
  const std::size_t stack_bytes_;
  const std::unique_ptr<Mailbox[]> mailboxes_;
  const std::unique_ptr<Placement[]> placements_;
  std::atomic<int> leaders_core_{-1}; ///< when it last woke a thread
  std::atomic<unsigned> started_{0};
  std::mutex starting_;
  alignas(128) std::mutex turn_; // held through a whole run
  Bell offers_, returns_;
};

/// The process has two, since it has one set of cores: a copy must go on while machine code runs.
ThreadPool &machine_code_threads();
ThreadPool &copying_threads();

} // namespace oclkit::core

#include "process/thread_pool.hpp"

#include "process/cores.hpp"
#include "process/process.hpp"
#include "process/settings.hpp"

#include <oclkit/error.hpp>

#include <csignal>
#include <cstring>
#include <memory>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

namespace oclkit::core {
namespace {

constexpr int out_of_host_memory = -6; // CL_OUT_OF_HOST_MEMORY

// The main thread's: a driver may have pinned the calling one.
cpu_set_t process_cores() {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  sched_getaffinity(getpid(), sizeof cores, &cores);
  return cores;
}

unsigned count_cores() {
  const cpu_set_t cores = process_cores();
  const std::uint64_t online = sysconf(_SC_NPROCESSORS_ONLN);
  const std::uint64_t allowed = CPU_COUNT(&cores) > 0 ? CPU_COUNT(&cores) : online;
  return count_variable("OCLKIT_THREADS", own_cores(allowed, online), 4096);
}

// Launches often come back to back, and waking a sleeping thread takes longer than a small one runs. The threads of a
// large one end some hundreds of microseconds apart, and the first should still be awake for the next.
constexpr std::uint64_t eager_spin_ns = 30'000, whole_spin_ns = 1'000'000;

// Worker 0 has a bit to itself, since its thread sleeps while callers help.
std::uint32_t bit_of(unsigned worker) { return worker == 0 ? 1 : std::uint32_t{2} << (worker - 1) % 31; }

} // namespace

unsigned usable_cores() {
  static const unsigned count = serial() ? 1 : count_cores();
  return count;
}

void ThreadPool::reserve(unsigned workers) {
  if (started_ >= workers) return;
  const std::lock_guard lock(starting_);
  using Start = std::pair<ThreadPool *, unsigned>;
  const auto enter = [](void *data) -> void * {
    const Start start = *std::unique_ptr<Start>(static_cast<Start *>(data));
    pthread_setname_np(pthread_self(), "oclkit");
    start.first->serve(start.second);
    return nullptr;
  };
  for (; started_ < std::min(workers, size_); ++started_) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes_);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    auto *start = new Start(this, started_);
    pthread_t thread{};
    const int error = pthread_create(&thread, &attributes, enter, start);
    pthread_attr_destroy(&attributes);
    if (error == 0) {
      const cpu_set_t cores = process_cores();
      pthread_setaffinity_np(thread, sizeof cores, &cores);
      placements_[started_].thread = thread;
      continue;
    }
    delete start;
    throw Error("cannot start a thread with a stack of " + std::to_string(stack_bytes_ >> 20) +
                    " MiB: " + std::strerror(error) + "; lower OCLKIT_THREADS or OCLKIT_STACK_SIZE",
                out_of_host_memory);
  }
}

void ThreadPool::offer(unsigned worker, Task task, void *data, unsigned workers) {
  Mailbox &mailbox = mailboxes_[worker];
  mailbox.task = task;
  mailbox.data = data;
  mailbox.workers = workers;
  mailbox.state.store(State::offered, std::memory_order_release);
}

bool ThreadPool::claim(unsigned worker, State next) {
  std::atomic<State> &state = mailboxes_[worker].state;
  State offered = State::offered;
  return state.load(std::memory_order_relaxed) == offered && state.compare_exchange_strong(offered, next);
}

void ThreadPool::await(unsigned worker, std::uint64_t eager_ns, std::uint64_t most_ns) {
  std::atomic<State> &state = mailboxes_[worker].state;
  const auto has_returned = [&] { return state.load() == State::idle; };
  if (spin_until(has_returned, eager_ns, most_ns)) return;
  State busy = State::busy;
  if (worker != 0) state.compare_exchange_strong(busy, State::awaited);
  while (!has_returned()) returns_.sleep_unless(has_returned, 0, bit_of(worker));
}

// The thread gets all its cores back once it runs.
void ThreadPool::move_away(unsigned worker) {
  Placement &placement = placements_[worker];
  const std::lock_guard lock(placement.mutex);
  if (!placement.is_confined && pthread_getaffinity_np(placement.thread, sizeof(cpu_set_t), &placement.cores) != 0)
    return;
  cpu_set_t cores = placement.cores;
  if (const int own = sched_getcpu(); own >= 0) CPU_CLR(own, &cores);
  if (CPU_COUNT(&cores) != 0 && pthread_setaffinity_np(placement.thread, sizeof cores, &cores) == 0)
    placement.is_confined = true;
}

void ThreadPool::release_confined(unsigned worker) {
  Placement &placement = placements_[worker];
  const std::lock_guard lock(placement.mutex);
  sched_setaffinity(0, sizeof placement.cores, &placement.cores);
  placement.is_confined = false;
}

void ThreadPool::note_missed(unsigned worker) {
  constexpr std::uint64_t patience_ns = 200'000, between_moves_ns = 4'000'000;
  std::uint64_t &move_at = placements_[worker].move_at;
  const std::uint64_t now = now_ns();
  if (move_at == 0) move_at = now + patience_ns;
  if (now < move_at) return;
  move_away(worker);
  move_at = now + between_moves_ns;
}

void ThreadPool::wake(unsigned workers) {
  std::uint32_t bits = 0;
  for (unsigned worker = 1; worker < std::min(workers, 32U); ++worker) bits |= bit_of(worker);
  if (const std::uint32_t sleepers = offers_.sleepers() & bits) {
    leaders_core_ = sched_getcpu();
    for (unsigned worker = 1; worker < workers; ++worker) {
      placements_[worker].move_at = 0;
      if ((sleepers & bit_of(worker)) != 0 && placements_[worker].wakes_on_leaders_core) move_away(worker);
    }
  }
  offers_.ring(bits);
}

// Nobody waits for a thread that is asleep or has no core, unless it lost the core in the middle of its call.
void ThreadPool::lead(Task task, void *data, unsigned workers) {
  for (unsigned worker = 1; worker < workers; ++worker) offer(worker, task, data, workers);
  wake(workers);
  task(data, 0);
  for (unsigned worker = 1; worker < workers; ++worker) {
    if (claim(worker, State::idle)) {
      note_missed(worker);
      task(data, worker);
    } else if (placements_[worker].move_at != 0) {
      placements_[worker].move_at = 0;
    }
  }
  for (unsigned worker = 1; worker < workers; ++worker) await(worker, eager_spin_ns, whole_spin_ns);
}

void ThreadPool::run(Task task, void *data, unsigned workers, bool caller_helps) {
  if (caller_helps && workers == 1) return task(data, 0);
  const std::lock_guard turn(turn_);
  if (caller_helps) return lead(task, data, workers);
  offer(0, task, data, workers);
  offers_.ring(bit_of(0));
  await(0, 0, eager_spin_ns); // The workers may need this thread's core.
}

void ThreadPool::serve(unsigned worker) {
  Mailbox &mailbox = mailboxes_[worker];
  Placement &placement = placements_[worker];
  const auto is_offered = [&] { return mailbox.state.load() == State::offered; };
  // Worker 0's thread shares a core with the caller that it stands in for.
  const std::uint64_t eager_ns = worker == 0 ? 0 : eager_spin_ns;
  const std::uint64_t most_ns = worker == 0 ? 2 * eager_spin_ns : whole_spin_ns;
  for (;;) {
    if (placement.is_confined && !is_offered()) release_confined(worker);
    if (!spin_until(is_offered, eager_ns, most_ns)) {
      offers_.sleep_until_rung(is_offered, bit_of(worker));
      if (sched_getcpu() == leaders_core_) placement.wakes_on_leaders_core = true;
    }
    if (!claim(worker, State::busy)) continue;
    worker == 0 ? lead(mailbox.task, mailbox.data, mailbox.workers) : mailbox.task(mailbox.data, worker);
    if (mailbox.state.exchange(State::idle) == State::awaited || worker == 0) returns_.ring(bit_of(worker));
  }
}

ThreadPool &machine_code_threads() {
  static auto *const pool = new ThreadPool(usable_cores(), count_variable("OCLKIT_STACK_SIZE", 64, 1 << 20) << 20);
  return *pool;
}

ThreadPool &copying_threads() {
  static auto *const pool = new ThreadPool(std::min(usable_cores(), 12U), std::size_t{8} << 20);
  return *pool;
}

} // namespace oclkit::core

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

// Launches often come back to back, and waking a sleeping thread takes longer than a small one runs.
template <class Condition> void spin_until(Condition condition) {
  constexpr std::uint64_t spin_ns = 100'000;
  for (const std::uint64_t start = now_ns(); !condition() && now_ns() - start < spin_ns;) sched_yield();
}

} // namespace

unsigned usable_cores() {
  static const unsigned count = serial() ? 1 : count_cores();
  return count;
}

void ThreadPool::reserve(unsigned workers) {
  if (started_ >= workers) return;
  const std::lock_guard lock(mutex_);
  using Start = std::pair<ThreadPool *, unsigned>;
  const auto enter = [](void *data) -> void * {
    const Start start = *std::unique_ptr<Start>(static_cast<Start *>(data));
    const cpu_set_t cores = process_cores();
    sched_setaffinity(0, sizeof cores, &cores);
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
    if (error == 0) continue;
    delete start;
    throw Error("cannot start a thread with a stack of " + std::to_string(stack_bytes_ >> 20) +
                    " MiB: " + std::strerror(error) + "; lower OCLKIT_THREADS or OCLKIT_STACK_SIZE",
                out_of_host_memory);
  }
}

void ThreadPool::run(Task task, void *data, unsigned workers, bool caller_helps) {
  if (caller_helps && workers == 1) return task(data, 0);
  const std::lock_guard turn(turn_);
  std::unique_lock lock(mutex_);
  task_ = task;
  data_ = data;
  first_worker_ = caller_helps ? 1 : 0;
  workers_ = workers;
  ++round_;
  lock.unlock();
  if (!caller_helps) wake_first_.notify_one();
  if (workers > 1) wake_others_.notify_all();
  if (caller_helps) {
    task(data, 0);
    lock.lock();
    task_ = nullptr;
    lock.unlock();
    spin_until([&] { return busy_ == 0; });
  }
  lock.lock();
  done_.wait(lock, [&] { return !task_ && busy_ == 0; });
}

void ThreadPool::serve(unsigned worker) {
  for (std::uint64_t seen = 0;;) {
    std::unique_lock lock(mutex_);
    (worker == 0 ? wake_first_ : wake_others_).wait(lock, [&] { return round_ != seen; });
    seen = round_;
    if (worker < first_worker_ || worker >= workers_) continue;
    if (const Task task = task_) {
      ++busy_;
      lock.unlock();
      task(data_, worker);
      lock.lock();
      task_ = nullptr;
      if (--busy_ == 0) done_.notify_one();
    }
    lock.unlock();
    spin_until([&] { return round_ != seen; });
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

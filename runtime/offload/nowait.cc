#include "offload/nowait.hpp"

#include "offload/devices.hpp"
#include "offload/host_runtime.hpp"

#include <unistd.h>
#include <unordered_map>

extern "C" int omp_get_level();

namespace oclkit::offload {
namespace {

/// Whether this thread has given a helper a task since its last `taskwait`. A task of its own that depends on such a
/// one would not start before the next.
thread_local bool has_used_helpers = false;

/// A task that only queues a launch, and that libomp would run at once, is spared libomp.
struct OwnTask {
  void *shared; ///< These two are where libomp's tasks have them.
  int (*entry)(int, OwnTask *);
  alignas(16) char rest[1008];
};
struct OwnTasks {
  OwnTask task;
  bool is_taken;

  bool run(const void *given, int thread) {
    if (given != &task) return false;
    task.entry(thread, &task);
    is_taken = false;
    return true;
  }
};
thread_local OwnTasks own_tasks;
/// One of those may hold a task back, and only libomp can then put that aside.
std::atomic<bool> has_detached_tasks = false;

void wait_for_devices(const SourceLocation *location) {
  or_stop(location ? location->line : Line{}, finish_busy_devices);
}

} // namespace

[[gnu::hot]] NowaitSite &site_at(const SourceLocation *location) {
  static auto *const sites = new std::unordered_map<const char *, NowaitSite>;
  static std::mutex mutex;
  thread_local std::pair<const char *, NowaitSite *> last;
  if (last.second && last.first == location->line.fields) return *last.second;
  const std::lock_guard lock(mutex);
  last = {location->line.fields, &(*sites)[location->line.fields]};
  return *last.second;
}

OCLKIT_OPENMP [[gnu::hot]] void *__kmpc_omp_target_task_alloc(const SourceLocation *location, int thread, int flags,
                                                              std::size_t size, std::size_t shared_size, void *entry,
                                                              std::int64_t device) {
  using Plain = void *(const SourceLocation *, int, int, std::size_t, std::size_t, void *);
  static const auto for_helper = OCLKIT_FROM_LIBOMP(__kmpc_omp_target_task_alloc);
  static const auto plain = reinterpret_cast<Plain *>(find_in_libomp("__kmpc_omp_task_alloc"));
  static const auto level = OCLKIT_FROM_LIBOMP(omp_get_level);
  NowaitSite &site = site_at(location);
  const bool is_outside = level() == 0;
  site.is_outside_parallel.store(is_outside, std::memory_order_relaxed);
  constexpr int has_destructors = 8;
  if (OwnTasks &own = own_tasks; is_outside && site.was_queued && !has_used_helpers && !own.is_taken &&
                                 !has_detached_tasks && (flags & has_destructors) == 0 &&
                                 size + shared_size + 16 <= sizeof own.task) {
    own.is_taken = true;
    own.task.shared = reinterpret_cast<char *>(&own.task) + (size + 15) / 16 * 16;
    own.task.entry = reinterpret_cast<decltype(own.task.entry)>(entry);
    return &own.task;
  }
  // The helpers spin, and so would take a CPU device's cores. libomp 14 does not wait for those of a second thread.
  static const bool may_use_helpers = or_stop(location->line, devices_are_accelerators);
  thread_local const bool is_main = gettid() == getpid();
  if (!may_use_helpers || !is_main || !is_outside || (site.was_queued && !has_used_helpers))
    return plain(location, thread, flags, size, shared_size, entry);
  has_used_helpers = true;
  return for_helper(location, thread, flags, size, shared_size, entry, device);
}

OCLKIT_OPENMP [[gnu::hot]] int __kmpc_omp_task(const SourceLocation *location, int thread, void *task) {
  if (own_tasks.run(task, thread)) return 0;
  static const auto own = OCLKIT_FROM_LIBOMP(__kmpc_omp_task);
  return own(location, thread, task);
}

OCLKIT_OPENMP [[gnu::hot]] int __kmpc_omp_task_with_deps(const SourceLocation *location, int thread, void *task,
                                                         int count, void *list, int other_count, void *other_list) {
  // Every earlier task has ended, so there is none to wait for.
  if (own_tasks.run(task, thread)) return 0;
  static const auto own = OCLKIT_FROM_LIBOMP(__kmpc_omp_task_with_deps);
  return own(location, thread, task, count, list, other_count, other_list);
}

OCLKIT_OPENMP void *__kmpc_task_allow_completion_event(const SourceLocation *location, int thread, void *task) {
  static const auto own = OCLKIT_FROM_LIBOMP(__kmpc_task_allow_completion_event);
  has_detached_tasks = true;
  return own(location, thread, task);
}

OCLKIT_OPENMP int __kmpc_omp_taskwait(const SourceLocation *location, int thread) {
  static const auto own = OCLKIT_FROM_LIBOMP(__kmpc_omp_taskwait);
  const int result = own(location, thread);
  has_used_helpers = false;
  wait_for_devices(location);
  return result;
}

OCLKIT_OPENMP void __kmpc_end_taskgroup(const SourceLocation *location, int thread) {
  static const auto own = OCLKIT_FROM_LIBOMP(__kmpc_end_taskgroup);
  own(location, thread);
  wait_for_devices(location);
}

/// A libomp from before LLVM 16 lacks it.
OCLKIT_OPENMP void __kmpc_omp_taskwait_deps_51(const SourceLocation *location, int thread, int count, void *list,
                                               int other_count, void *other_list, int nowait) {
  using Older = void(const SourceLocation *, int, int, void *, int, void *);
  static const auto older = reinterpret_cast<Older *>(find_in_libomp("__kmpc_omp_wait_deps"));
  static const auto newer = OCLKIT_FROM_LIBOMP(__kmpc_omp_taskwait_deps_51);
  newer ? newer(location, thread, count, list, other_count, other_list, nowait)
        : older(location, thread, count, list, other_count, other_list);
  wait_for_devices(location);
}

} // namespace oclkit::offload

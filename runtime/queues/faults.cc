#include "queues/faults.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <unistd.h>
#include <vector>

namespace oclkit::core {
namespace {

std::atomic<Ticket> tickets{0};
std::atomic<bool> any_faults{false};

// Each thread gets an exception of its own, made from this.
struct FailedLaunch {
  std::string message;
  int code = CL_OUT_OF_HOST_MEMORY;
  const char *call = "";
  std::optional<Fault::Kind> kind;
  int status = 0;
  Ticket first;

  FailedLaunch(const std::exception &cause, Ticket ticket) : message(cause.what()), first(ticket) {
    if (const auto *error = dynamic_cast<const Error *>(&cause)) code = error->code(), call = error->call();
    if (const auto *fault = dynamic_cast<const Fault *>(&cause)) kind = fault->kind(), status = fault->status();
  }

  [[noreturn]] void raise() const {
    if (kind) throw Fault(message, *kind, status);
    throw Error(message, code, call);
  }
};

struct QueueFaults {
  struct Open {
    FailedLaunch failure;
    std::set<pid_t> launchers, told;
  };
  Handle<cl_command_queue> queue;
  std::vector<Open> open;             ///< those of which a launching thread has yet to hear
  std::map<pid_t, FailedLaunch> owed; ///< of the rest, the first that each older thread has missed
};

struct FaultTable {
  std::mutex mutex;
  std::map<cl_command_queue, QueueFaults> queues;
  std::set<pid_t> launchers; ///< that have not ended
};

struct LauncherLife {
  const pid_t id = gettid();
  LauncherLife() {
    auto &table = immortal<FaultTable>();
    const std::lock_guard lock(table.mutex);
    table.launchers.insert(id);
  }
  ~LauncherLife() {
    if (!is_running()) return; // Exit may have come from a signal's handler, or we may be a forked child.
    auto &table = immortal<FaultTable>();
    const std::lock_guard lock(table.mutex);
    table.launchers.erase(id);
  }
};

std::set<pid_t> living_threads(std::set<pid_t> known) {
  std::error_code unreadable;
  for (const auto &task : std::filesystem::directory_iterator("/proc/self/task", unreadable))
    known.insert(static_cast<pid_t>(std::strtol(task.path().filename().c_str(), nullptr, 10)));
  return known;
}

// Once the launching threads have heard of a failure, it is owed only to the threads that exist.
void retire_faults(QueueFaults &faults, const std::set<pid_t> &living_launchers) {
  const std::set<pid_t> living = living_threads(living_launchers);
  for (auto open = faults.open.begin(); open != faults.open.end();) {
    const auto has_yet_to_hear = [&](pid_t thread) {
      return !open->told.count(thread) && living_launchers.count(thread);
    };
    if (open->told.empty() || std::any_of(open->launchers.begin(), open->launchers.end(), has_yet_to_hear)) {
      ++open;
      continue;
    }
    for (const pid_t thread : living)
      if (!open->told.count(thread)) faults.owed.try_emplace(thread, open->failure);
    open = faults.open.erase(open);
  }
  for (auto owed = faults.owed.begin(); owed != faults.owed.end();)
    owed = living.count(owed->first) ? std::next(owed) : faults.owed.erase(owed);
}

void report_unheard(const QueueFaults &faults) {
  for (const QueueFaults::Open &open : faults.open)
    if (open.told.empty()) report_lost("in work that nobody waited for: " + open.failure.message);
}

void report_all_unheard() {
  auto &table = immortal<FaultTable>();
  const std::lock_guard lock(table.mutex);
  for (auto &[queue, faults] : table.queues) {
    report_unheard(faults);
    faults.open.clear();
  }
}

} // namespace

Ticket next_ticket() noexcept { return ++tickets; }
Ticket latest_ticket() noexcept { return tickets; }

pid_t launching_thread() {
  static thread_local pid_t id = 0; // It outlasts `life`, for the destructors of static objects.
  if (id != 0) return id;
  static thread_local const LauncherLife life;
  return id = life.id;
}

void record_fault(cl_command_queue queue, const std::exception &error, const std::set<pid_t> &launchers, Ticket first) {
  auto held = Handle<cl_command_queue>::share(queue);
  at_exit(ExitStep::report_faults, report_all_unheard);
  auto &table = immortal<FaultTable>();
  const std::lock_guard lock(table.mutex);
  QueueFaults &faults = table.queues[queue];
  if (!faults.queue) faults.queue = std::move(held);
  any_faults = true;
  for (QueueFaults::Open &open : faults.open) {
    if (open.launchers != launchers) continue;
    // The first failure is the likely cause of the later ones, so it is kept until somebody has heard of it.
    if (!open.told.empty()) open = {{error, open.failure.first}, launchers, {}};
    return;
  }
  faults.open.push_back({{error, first}, launchers, {}});
}

void throw_faults(cl_command_queue queue, Ticket covered) {
  if (!any_faults) return;
  static thread_local const pid_t me = gettid();
  auto &table = immortal<FaultTable>();
  const std::lock_guard lock(table.mutex);
  const auto found = table.queues.find(queue);
  if (found == table.queues.end()) return;
  QueueFaults &faults = found->second;
  std::optional<FailedLaunch> chosen;
  for (QueueFaults::Open &open : faults.open)
    if (open.failure.first <= covered && open.told.insert(me).second && (!chosen || open.launchers.count(me)))
      chosen = open.failure;
  if (chosen) retire_faults(faults, table.launchers);
  if (const auto owed = faults.owed.find(me); owed != faults.owed.end() && owed->second.first <= covered) {
    if (!chosen) chosen = owed->second;
    faults.owed.erase(owed);
  }
  if (chosen) chosen->raise();
}

void close_faults(cl_command_queue queue) noexcept try {
  if (!any_faults) return;
  auto &table = immortal<FaultTable>();
  std::unique_lock lock(table.mutex);
  const auto closed = table.queues.extract(queue);
  any_faults = !table.queues.empty();
  lock.unlock();
  if (closed) report_unheard(closed.mapped());
} catch (const std::exception &error) {
  report_lost(error.what());
}

} // namespace oclkit::core

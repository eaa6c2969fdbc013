#include "core/process.hpp"

#include "core/settings.hpp"
#include "core/status.hpp"

#include <atomic>
#include <cstdlib>
#include <pthread.h>
#include <unistd.h>

namespace oclkit::core {
namespace {

enum class Phase { running, exiting, forked };

std::atomic<Phase> phase{Phase::running};
std::atomic<bool> early{false};
std::atomic<bool> stops_early{false};
std::atomic<void (*)()> steps[static_cast<int>(ExitStep::count)];

void run(ExitStep when) noexcept {
  try {
    if (const auto step = steps[static_cast<int>(when)].load(); step && driver_usable()) step();
  } catch (const std::exception &error) {
    warn(error.what());
  }
}

void end_process() {
  run(ExitStep::drain_queues);
  run(ExitStep::write_trace);
  if (phase == Phase::running) phase = Phase::exiting;
}

// exit() destroys the calling thread's thread_local objects first of all. An atexit handler would come after the
// statics that a driver's compiler makes later, while a queued launch may still be using them.
struct MainThreadEnd {
  ~MainThreadEnd() {
    run(ExitStep::drain_queues);
    run(ExitStep::save_binaries);
    early = false;
    if (stops_early) end_process();
  }
};

} // namespace

bool driver_usable() noexcept { return phase.load(std::memory_order_relaxed) == Phase::running; }
bool exiting() noexcept { return phase.load(std::memory_order_relaxed) == Phase::exiting; }
bool sees_exit_early() noexcept { return early; }

void require_driver() {
  if (driver_usable()) return;
  throw Error(exiting() ? "OpenCL cannot be used once the process has begun to exit"
                        : "OpenCL cannot be used after fork() in the child of a process that has used it; "
                          "fork before opening a device, or exec a new program",
              CL_INVALID_OPERATION);
}

void watch_process() {
  static std::atomic_flag watching = ATOMIC_FLAG_INIT;
  static std::atomic_flag watching_main = ATOMIC_FLAG_INIT;
  if (!watching.test_and_set()) {
    std::atexit(end_process);
    pthread_atfork(nullptr, nullptr, [] { phase = Phase::forked; });
  }
  if (gettid() == getpid() && !watching_main.test_and_set()) {
    thread_local const MainThreadEnd end;
    early = true;
  }
}

void abandon(const void *object) noexcept {
  struct Link {
    const void *object;
    const Link *next;
  };
  static std::atomic<const Link *> last{nullptr};
  if (auto *link = new (std::nothrow) Link{object, nullptr}) link->next = last.exchange(link);
}

void stop_with_main_thread() { stops_early = true; }

void at_exit(ExitStep when, void (*step)()) { steps[static_cast<int>(when)] = step; }

} // namespace oclkit::core

#include "process/process.hpp"

#include "process/callers.hpp"
#include "process/settings.hpp"

#include <oclkit/error.hpp>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <pthread.h>
#include <unistd.h>
#include <utility>

namespace oclkit::core {
namespace {

enum class Phase {
  running,
  ending,    ///< Static objects are being destroyed, and a compiler's may be among them.
  closing,   ///< We wait for work for the last time, and only the exiting thread may add to it.
  lingering, ///< The driver's static objects may have gone, but it can do without them.
  ended,
  forked
};

constexpr int invalid_operation = -59; // CL_INVALID_OPERATION

/// What belongs to the process as a whole, because it can fork and exit only once. It needs no constructor or
/// destructor.
struct Process {
  std::atomic<Phase> phase{Phase::running};
  std::atomic<bool> watching{false}, early{false}, has_lost{false}, has_refused{false};
  std::atomic<bool> compiles_during_exit{true}, outlives_statics{true}, ends_with_thread_local{false};
  std::atomic<pid_t> exiting_thread{0};
  std::atomic<std::uint64_t> exit_busy_at{0};
  std::atomic<unsigned> compiler_users{0};
  std::atomic<void (*)()> steps[static_cast<int>(ExitStep::count)]{};
  std::atomic<std::terminate_handler> programs_terminate{nullptr};
} process;

void run(ExitStep when) noexcept {
  try {
    const auto step = process.steps[static_cast<int>(when)].load();
    if (step && (driver_usable() || when == ExitStep::report_faults)) step();
  } catch (const std::exception &error) {
    warn(error.what());
  }
}

void advance(Phase from, Phase to) { process.phase.compare_exchange_strong(from, to); }

// Most often the process ends meanwhile, and the thread never sees an error. It must go on in the end, since a static
// destructor may be joining it.
void yield_to_exit() {
  constexpr std::uint64_t patience_ns = 3'000'000'000;
  static thread_local bool has_yielded = false;
  if (process.exiting_thread == gettid() || std::exchange(has_yielded, true) || is_in_a_command()) return;
  for (const std::uint64_t start = now_ns(); std::max(start, process.exit_busy_at.load()) + patience_ns > now_ns();)
    usleep(10'000);
}

// A destructor cannot pass an exception on. Ours then ends the program as an error, with its files flushed.
[[noreturn]] void terminate_during_exit() {
  try {
    if (const std::exception_ptr thrown = std::current_exception()) std::rethrow_exception(thrown);
  } catch (const std::exception &error) {
    if (process.has_refused || dynamic_cast<const Error *>(&error)) {
      report_lost(error.what());
      if (process.exiting_thread == gettid()) std::exit(1);
      std::fflush(nullptr);
      _exit(1);
    }
  } catch (...) { // NOLINT(bugprone-empty-catch): it is not ours
  }
  if (const std::terminate_handler handler = process.programs_terminate) handler();
  std::abort();
}

void end_process();

// `is_early` says that no static object has been destroyed yet.
void begin_exit(bool is_early) {
  if (!process.watching || process.phase == Phase::forked) return;
  if (pid_t none = 0; process.exiting_thread.compare_exchange_strong(none, gettid()))
    process.programs_terminate = std::set_terminate(terminate_during_exit);
  else
    yield_to_exit();
  // A signal asks us not to wait, and the thread that it has interrupted may hold the driver's locks. A command
  // would wait for itself.
  if (is_in_signal_handler() || is_in_a_command()) {
    run(ExitStep::write_trace);
    return stop_using_driver();
  }
  if (process.phase != Phase::running) return;
  advance(Phase::running, Phase::ending);
  for (; process.compiler_users != 0; usleep(1000)) note_exit_is_busy();
  run(ExitStep::drain_queues);
  if (process.early.exchange(false) && is_early) run(ExitStep::save_binaries);
  if (process.ends_with_thread_local) end_process();
}

void end_process() {
  begin_exit(false);
  advance(Phase::ending, Phase::closing);
  run(ExitStep::drain_queues);
  run(ExitStep::write_trace);
  advance(Phase::closing, process.outlives_statics ? Phase::lingering : Phase::ended);
}

// Returning from main destroys its thread's thread_local objects first of all. An atexit handler would come after the
// statics that a driver's compiler makes later, while a queued launch may still be using them.
template <int> void watch_main_thread() {
  struct End {
    ~End() { begin_exit(true); }
  };
  if (gettid() != getpid()) return;
  static thread_local const End end;
  process.early = true;
}

// glibc lets a handler call exit again. It then runs the handlers that are left, and flushes the files.
void settle_status(int status, void *) {
  if (process.phase == Phase::forked) return;
  run(ExitStep::report_faults);
  if (process.has_lost && (status & 0xff) == 0) std::exit(1);
}

// This comes before the program's static constructors, so the handler comes after their destructors. The main thread
// is watched from here, since it may never use a device itself.
[[gnu::constructor(101)]] void watch_from_the_start() {
  on_exit(settle_status, nullptr);
  watch_main_thread<0>();
}

} // namespace

std::uint64_t now_ns() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * std::uint64_t{1'000'000'000} + time.tv_nsec;
}

bool has_address_sanitizer() {
  static const bool present = dlsym(RTLD_DEFAULT, "__asan_init") != nullptr;
  return present;
}

bool is_running() noexcept { return process.phase.load(std::memory_order_relaxed) == Phase::running; }
bool driver_usable() noexcept { return process.phase.load(std::memory_order_relaxed) <= Phase::closing; }
bool sees_exit_early() noexcept { return process.early; }

bool exiting() noexcept {
  const Phase now = process.phase.load(std::memory_order_relaxed);
  return now == Phase::lingering || now == Phase::ended;
}

[[gnu::hot]] void require_driver() {
  if (process.phase.load(std::memory_order_relaxed) <= Phase::ending) return;
  if (process.phase == Phase::forked)
    throw Error("OpenCL cannot be used after fork() in the child of a process that has used it; "
                "fork before opening a device, or exec a new program",
                invalid_operation);
  yield_to_exit();
  if (process.phase == Phase::ended) refuse_at_exit("OpenCL cannot be used");
}

void refuse_at_exit(const char *what) {
  yield_to_exit();
  process.has_refused = true;
  throw Error(std::string(what) + " once the process has begun to exit, for the driver is being shut down; do this "
                                  "work before main returns, not in a static object's destructor or an exit handler",
              invalid_operation);
}

UsingCompiler::UsingCompiler() {
  ++process.compiler_users;
  if (process.phase == Phase::running || (process.compiles_during_exit && driver_usable())) return;
  --process.compiler_users;
  refuse_at_exit("the driver cannot compile a kernel");
}

UsingCompiler::~UsingCompiler() { --process.compiler_users; }

void watch_process() {
  if (!process.watching.exchange(true)) {
    std::atexit(end_process);
    pthread_atfork(nullptr, nullptr, [] { process.phase = Phase::forked; });
  }
  watch_main_thread<1>(); // This one is destroyed before the driver's own thread_local objects.
}

void note_driver(const DriverLife &life) {
  if (!life.compiles_during_exit) process.compiles_during_exit = false;
  if (!life.outlives_statics) process.outlives_statics = false;
  if (life.ends_with_thread_local) process.ends_with_thread_local = true;
}

void at_exit(ExitStep when, void (*step)()) { process.steps[static_cast<int>(when)] = step; }
void note_exit_is_busy() noexcept { process.exit_busy_at = now_ns(); }
void stop_using_driver() noexcept { process.phase = Phase::ended; }

void report_lost(const std::string &message) noexcept {
  process.has_lost = true;
  std::fprintf(stderr, "oclkit: error: %s\n", message.c_str());
}

void abandon(const void *object) noexcept {
  struct Link {
    const void *object;
    const Link *next;
  };
  static std::atomic<const Link *> last{nullptr};
  if (auto *link = new (std::nothrow) Link{object, nullptr}) link->next = last.exchange(link);
}

} // namespace oclkit::core

// A thread that has never used us can call exit while the driver compiles. No handler can be sure to run before those
// that the compiler registers as it goes, so we come before the C library's exit, and then call it.
extern "C" [[gnu::weak]] void exit(int status) noexcept {
  oclkit::core::begin_exit(true);
  void *next = dlsym(RTLD_NEXT, "exit");
  // A program that gets us through another library has the C library before us, and only our own calls come here.
  if (!next) next = dlsym(dlopen(LIBC_SO, RTLD_LAZY), "exit");
  reinterpret_cast<void (*)(int)>(next)(status);
  __builtin_unreachable();
}

// When the driver may be called: less and less as exit goes on, and not in the child of a process that used it.
#pragma once

#include <cstdint>
#include <string>

namespace oclkit::core {

/// A monotonic clock.
std::uint64_t now_ns();

bool has_address_sanitizer();

/// True until exit begins, and false in such a child.
bool is_running() noexcept;

/// False once the driver's own static objects may have gone, and in such a child. Destructors then leave it alone.
bool driver_usable() noexcept;

/// Throws an Error that says why, unless commands can be enqueued.
void require_driver();

/// True once exit has waited for all work for the last time. A command that is still possible is then synchronous.
bool exiting() noexcept;

/// Throws the Error for what can no longer be done at exit. Another thread than the exiting one is held back first.
[[noreturn]] void refuse_at_exit(const char *what);

/// Lives while the driver compiles. Exit destroys a compiler's static objects first of all, so it waits for those that
/// exist, and after that making one throws.
class UsingCompiler {
public:
  UsingCompiler();
  UsingCompiler(const UsingCompiler &) = delete;
  UsingCompiler &operator=(const UsingCompiler &) = delete;
  ~UsingCompiler();
};

/// Call after the driver has been loaded, so that our exit handler runs before its own.
void watch_process();

/// How long a driver that has a queue goes on working at exit.
struct DriverLife {
  bool compiles_during_exit;   ///< It has no compiler in the process that static destructors can break.
  bool outlives_statics;       ///< Transfers and machine code work even after its own static objects have gone.
  bool ends_with_thread_local; ///< It cannot be called once the exiting thread's thread_local objects have gone.
};
void note_driver(const DriverLife &life);

/// What is done at exit, in this order. All but the last are done while the driver still works.
enum class ExitStep { drain_queues, save_binaries, write_trace, report_faults, count };

/// `step` may run twice. `save_binaries` runs only if `sees_exit_early`.
void at_exit(ExitStep when, void (*step)());

/// Whether the steps run before any static destructor. A driver's compiler cannot be used after those.
bool sees_exit_early() noexcept;

/// For a step that is still waiting, so that other threads go on being held back.
void note_exit_is_busy() noexcept;

/// For a step that has given up on work. Nothing calls the driver after this.
void stop_using_driver() noexcept;

/// Prints a failure that nobody can be thrown. If the process then exits with status 0, its status becomes 1.
void report_lost(const std::string &message) noexcept;

/// An object that is made on first use and never destroyed, so that other static destructors can still use it.
template <class T> T &immortal() {
  static T *const object = new T;
  return *object;
}

/// Keeps a pointer to memory that is never freed, so that leak checkers do not report it.
void abandon(const void *object) noexcept;

/// A deleter for objects that a queued command may still use, or whose locks a thread of the parent may have held.
struct DeleteWhileRunning {
  template <class T> void operator()(T *object) const noexcept {
    if (driver_usable())
      delete object;
    else
      abandon(object);
  }
};

} // namespace oclkit::core

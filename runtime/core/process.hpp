// When the driver may be called: not once exit has begun, and not in the child of a process that used it.
#pragma once

namespace oclkit::core {

/// False after exit has begun or in such a child. Destructors then leave the driver alone.
bool driver_usable() noexcept;

/// Throws an Error that says why, unless the driver is usable.
void require_driver();

/// True once exit has begun. Waits then return at once, since all work has been waited for.
bool exiting() noexcept;

/// Call after the driver has been loaded, so that our exit handler runs before its own.
void watch_process();

/// What is done at exit, in this order, while the driver still works.
enum class ExitStep { drain_queues, save_binaries, write_trace, count };

/// `step` may run twice. `save_binaries` runs only if `sees_exit_early`.
void at_exit(ExitStep when, void (*step)());

/// Whether the steps run before any static destructor. A driver's compiler cannot be used after those.
bool sees_exit_early() noexcept;

/// For a driver that cannot be called once the main thread's thread_local objects have been destroyed.
void stop_with_main_thread();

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

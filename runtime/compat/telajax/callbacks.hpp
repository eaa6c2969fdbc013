// Callbacks that a wait covers. A driver may run its own some time after the wait, and not at all after a failure.
#pragma once

#include "guard.hpp"

namespace telajax {

/// `callback` runs once: on a thread of the driver's, or on one that waits.
void add_callback(cl_event event, telajax_callback_t callback, void *user_data);

/// Returns when the callbacks of all commands that have ended have finished. Inside a callback it does nothing.
void finish_callbacks();

/// Runs `wait` and then finishes the callbacks, even if the wait has reported a failure.
template <class Wait> void wait_with_callbacks(Wait wait) {
  try {
    wait();
  } catch (const Error &) {
    finish_callbacks();
    throw;
  }
  finish_callbacks();
}

} // namespace telajax

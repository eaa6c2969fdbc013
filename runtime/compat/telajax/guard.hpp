// Turns the core's exceptions into Telajax's result codes.
#pragma once

#include "devices/handle.hpp"

#include <telajax.h>

namespace telajax {

namespace core = oclkit::core;
using oclkit::Error;

/// Runs `action`. Returns 0, or -1 after a message, and stores the same in `error` unless that is null.
template <class Action> int attempt(const char *function, int *error, Action action) noexcept {
  int result = 0;
  try {
    action();
  } catch (const std::exception &failure) {
    std::fprintf(stderr, "%s: %s\n", function, failure.what());
    result = -1;
  }
  if (error) *error = result;
  return result;
}

template <class Action> int attempt(const char *function, Action action) noexcept {
  return attempt(function, nullptr, action);
}

template <class Pointer> Pointer required(Pointer pointer, const char *what) {
  if (!pointer) throw Error(std::string(what) + " is null");
  return pointer;
}

/// As `attempt`, for a command. `action` gets a place for the event, or null if `event` is. The place is not `event`
/// itself, which programs also put in the wait list.
template <class Action> int attempt_command(const char *function, event_t *event, Action action) noexcept {
  core::Handle<cl_event> made;
  const int result = attempt(function, [&] { action(event ? made.out() : nullptr); });
  if (event) *event = result == 0 ? made.detach() : nullptr;
  return result;
}

/// Throws unless it is open. A program may hold copies of a device_t that it has finalized.
const device_t &opened(const device_t *device);

} // namespace telajax

// Turns the core's exceptions into Telajax's result codes.
#pragma once

#include "core/handle.hpp"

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

inline const device_t &opened(const device_t *device) {
  if (!required(device, "the device")->_queue)
    throw Error("the device is not open: telajax_device_init failed, or it has been finalized");
  return *device;
}

} // namespace telajax

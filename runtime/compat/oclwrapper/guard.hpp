// Turns the core's exceptions into OclWrapper's way of failing.
#pragma once

#include "devices/status.hpp"

namespace oclkit_wrapper {

namespace core = oclkit::core;
using oclkit::Error;

/// Set by a language that must end the process in its own way. Errors then pass through as exceptions.
extern bool errors_are_thrown;

/// Call in a handler.
[[noreturn]] void fail_with_current_exception();

template <class Action> auto guarded(Action action) -> decltype(action()) {
  try {
    return action();
  } catch (const std::exception &) {
    fail_with_current_exception();
  }
}

[[noreturn]] void refuse(const std::string &what, cl_int code = CL_INVALID_VALUE);

/// Refuses a size that was negative before it became unsigned.
void check_sign(std::size_t value, const char *what, const char *unit = "");

} // namespace oclkit_wrapper

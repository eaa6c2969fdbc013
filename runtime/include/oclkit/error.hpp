// What OclKit throws.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace oclkit {

/// Any failure. The message names the cause.
class Error : public std::runtime_error {
public:
  /// CL_INVALID_VALUE: the code of a mistake for which OpenCL has no closer one.
  static constexpr int invalid_value = -30;

  explicit Error(const std::string &message, int code = invalid_value, const char *call = "")
      : std::runtime_error(message), code_(code), call_(call) {}

  /// The driver's own status, or the nearest one if OclKit found the mistake first. Never CL_SUCCESS.
  int code() const noexcept { return code_; }
  /// The OpenCL function that failed, as a string literal; empty if none did.
  const char *call() const noexcept { return call_; }

private:
  int code_;
  const char *call_;
};

/// A compiler, the driver's or oclcc, refused a program. The message ends with the log.
class BuildError : public Error {
public:
  BuildError(const std::string &summary, std::string log, int code, const char *call = "")
      : Error(log.empty() ? summary : summary + ":\n" + log, code, call), log_(std::move(log)) {}

  const std::string &log() const noexcept { return log_; }

private:
  std::string log_;
};

/// A kernel stopped early. Each thread is thrown it once, by its first wait that follows; the device stays usable.
class Fault : public Error {
public:
  enum class Kind { assertion = 1, abort, exit, stack, heap, bad_call, trap, moved, exception };

  Fault(const std::string &message, Kind kind, int status)
      : Error(message, execution_failed), kind_(kind), status_(status) {}

  Kind kind() const noexcept { return kind_; }
  /// The argument of `exit`.
  int status() const noexcept { return status_; }

private:
  static constexpr int execution_failed = -14; // CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
  Kind kind_;
  int status_;
};

} // namespace oclkit

// The progress of one command.
#pragma once

#include <oclkit/handles.hpp>

#include <memory>

namespace oclkit {

namespace core {
struct Access;
struct Command;
} // namespace core

/// Made only on request: see Device::record. Copies refer to the same command.
class Event {
public:
  /// Refers to nothing, and counts as done.
  Event() = default;
  /// Shares an OpenCL event; the caller keeps its own reference.
  static Event adopt(cl_event event);

  /// Throws if the command, or a kernel on its device, has failed.
  void wait() const;
  bool done() const;
  /// Waits, and gives the time that the command ran. The device must come from Device::timed.
  double milliseconds() const;

  /// Valid for as long as this object is.
  cl_event raw() const;

private:
  friend core::Access;
  std::shared_ptr<core::Command> command_;
};

} // namespace oclkit

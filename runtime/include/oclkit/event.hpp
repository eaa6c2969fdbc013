// The progress of one command.
#pragma once

#include <oclkit/abi_tag.hpp>
#include <oclkit/handles.hpp>

#include <memory>

namespace oclkit {

namespace core {
struct Access;
struct Command;
} // namespace core

/// Made only on request: see Device::record. Copies refer to the same command.
/// The one that Buffer::read_async returns waits for the read when it is destroyed or assigned to. Its copies do not.
class OCLKIT_ABI_1 Event {
public:
  /// Refers to nothing, and counts as done.
  Event() = default;
  Event(const Event &other) noexcept : command_(other.command_) {}
  Event &operator=(const Event &other) noexcept {
    if (this == &other) return *this;
    if (guards_) end_guard();
    command_ = other.command_;
    return *this;
  }
  ~Event() {
    if (guards_) end_guard();
  }
  /// Shares an OpenCL event; the caller keeps its own reference.
  static Event adopt(cl_event event);

  /// Throws if the command, or a kernel before it on its device, has failed.
  void wait() const;
  bool done() const;
  /// Waits, and gives the time that the command ran. The device must come from Device::timed.
  double milliseconds() const;

  /// Valid for as long as this object is.
  cl_event raw() const;

private:
  friend core::Access;
  void end_guard() noexcept;

  std::shared_ptr<core::Command> command_;
  bool guards_ = false;
};

} // namespace oclkit

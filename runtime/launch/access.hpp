// The insides of the public classes, for the library and its language bindings.
#pragma once

#include "queues/faults.hpp"

#include <oclkit/module.hpp>

namespace oclkit::core {

/// What an Event refers to. `first` is set if it took several OpenCL commands.
struct Command {
  Handle<cl_event> first, last;
  bool is_timed = false;
  Ticket covered = every_launch;
};

struct Access {
  static const std::shared_ptr<Session> &session(const Device &device) { return device.session_; }
  static Device device(std::shared_ptr<Session> session) { return Device(std::move(session)); }
  static Storage *storage(const RawBuffer &buffer) { return buffer.storage_.get(); }
  static std::size_t start(const RawBuffer &buffer) { return buffer.start_; }
  static bool is_section(const RawBuffer &buffer) { return buffer.shape_ && buffer.shape_->is_section; }
  /// All of the buffer that a section is in.
  static RawBuffer whole(RawBuffer buffer) { return buffer.shape_ = nullptr, buffer; }
  static RawBuffer with_shape(RawBuffer buffer, const Shape &shape) {
    return buffer.shape_ = std::make_shared<Shape>(shape), buffer;
  }
  /// Its `manifest()` has the signatures.
  static const std::shared_ptr<LoadedModule> &module(const Module &module) { return module.module_; }
  static const std::shared_ptr<LoadedModule> &module(const Kernel &kernel) { return kernel.module_; }
  static std::size_t position(const Kernel &kernel) { return kernel.position_; }
  static Event event(Command command);
  /// Makes this very object, and none of its copies, wait for its command when it is destroyed or assigned to.
  static void guard(Event &event) { event.guards_ = true; }
};

} // namespace oclkit::core

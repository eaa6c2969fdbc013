// Makes a wrapper's device, context and queue CLHPP's defaults, which cl::EnqueueArgs uses when it names no queue.
#ifndef OCLWRAPPER_DEFAULTS_H
#define OCLWRAPPER_DEFAULTS_H

#include "../CL/cl.hpp"

namespace oclkit_wrapper {

// CLHPP sets a default once in a process, but a second wrapper needs its own. An explicit instantiation may name a
// private member.
namespace {
template <class Object> struct DefaultOf {};
template <class Object, Object *place> struct Exposed {
  friend Object &place_of(DefaultOf<Object>) { return *place; }
};
inline cl::Device &place_of(DefaultOf<cl::Device>);
inline cl::Context &place_of(DefaultOf<cl::Context>);
inline cl::CommandQueue &place_of(DefaultOf<cl::CommandQueue>);
template struct Exposed<cl::Device, &cl::Device::default_>;
template struct Exposed<cl::Context, &cl::Context::default_>;
template struct Exposed<cl::CommandQueue, &cl::CommandQueue::default_>;
} // namespace

/// The queues of the wrappers that are alive. The newest is the default, unless the program has set its own.
class Defaults {
public:
  /// Either may be null.
  static void replace(cl_command_queue gone, cl_command_queue added) {
    static Defaults &self = *new Defaults;
    std::lock_guard<std::mutex> lock(self.mutex_);
    self.queues_.erase(std::remove(self.queues_.begin(), self.queues_.end(), gone), self.queues_.end());
    if (added) self.queues_.push_back(added);
    if (self.queues_.empty() || place_of(DefaultOf<cl::CommandQueue>())() != self.placed_) return;
    if (!self.placed_ && place_of(DefaultOf<cl::Context>())()) return;
    if (!self.placed_) std::atexit(forget);
    const cl::CommandQueue queue(self.placed_ = self.queues_.back(), true);
    set(queue.getInfo<CL_QUEUE_DEVICE>());
    set(queue.getInfo<CL_QUEUE_CONTEXT>());
    set(queue);
  }

private:
  template <class Object> static void set(const Object &object) {
    Object::setDefault(object);
    place_of(DefaultOf<Object>()) = object;
  }

  // CLHPP's statics are destroyed after the driver's.
  static void forget() {
    place_of(DefaultOf<cl::Device>())() = nullptr;
    place_of(DefaultOf<cl::Context>())() = nullptr;
    place_of(DefaultOf<cl::CommandQueue>())() = nullptr;
  }

  std::mutex mutex_;
  std::vector<cl_command_queue> queues_;
  cl_command_queue placed_ = nullptr;
};

} // namespace oclkit_wrapper

#endif

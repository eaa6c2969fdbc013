// Ownership of OpenCL objects.
#pragma once

#include "devices/status.hpp"
#include "process/process.hpp"

namespace oclkit::core {

template <class Raw> struct References;
#define OCLKIT_REFERENCES(Raw, Name)                                                                                   \
  template <> struct References<Raw> {                                                                                 \
    static void retain(Raw raw) { clRetain##Name(raw); }                                                               \
    static void release(Raw raw) { clRelease##Name(raw); }                                                             \
  };
OCLKIT_REFERENCES(cl_context, Context)
OCLKIT_REFERENCES(cl_command_queue, CommandQueue)
OCLKIT_REFERENCES(cl_mem, MemObject)
OCLKIT_REFERENCES(cl_program, Program)
OCLKIT_REFERENCES(cl_kernel, Kernel)
OCLKIT_REFERENCES(cl_event, Event)
#undef OCLKIT_REFERENCES

/// One reference to an OpenCL object, or none. A copy is another reference.
template <class Raw> class Handle {
public:
  Handle() = default;
  /// Takes over the caller's reference, as after clCreate...
  explicit Handle(Raw raw) noexcept : raw_(raw) {}
  Handle(const Handle &other) noexcept : Handle(share(other.raw_)) {}
  Handle(Handle &&other) noexcept : raw_(other.detach()) {}
  Handle &operator=(Handle other) noexcept {
    std::swap(raw_, other.raw_);
    return *this;
  }
  ~Handle() {
    if (raw_ && driver_usable()) References<Raw>::release(raw_);
  }

  /// Adds a reference; the caller keeps its own.
  static Handle share(Raw raw) noexcept {
    if (raw && driver_usable()) References<Raw>::retain(raw);
    return Handle(raw);
  }

  Raw get() const noexcept { return raw_; }
  explicit operator bool() const noexcept { return raw_ != nullptr; }
  /// Hands the reference to the caller.
  Raw detach() noexcept { return std::exchange(raw_, nullptr); }
  /// Lets go, and gives the place where a call can put a new reference.
  Raw *out() noexcept {
    *this = Handle();
    return &raw_;
  }

private:
  Raw raw_ = nullptr;
};

/// Calls one of the clCreate... functions, whose last argument receives the status.
template <class Function, class... Arguments> auto create(Function function, const char *call, Arguments... arguments) {
  require_driver();
  cl_int status = CL_SUCCESS;
  const auto raw = function(arguments..., &status);
  check(status, call);
  return Handle<std::remove_const_t<decltype(raw)>>(raw);
}

#define OCLKIT_CREATE(function, ...) ::oclkit::core::create(function, #function, __VA_ARGS__)

/// A command's place among others, as the last three arguments of every clEnqueue... function give it.
struct Order {
  cl_uint count = 0;
  const cl_event *after = nullptr;
  cl_event *event = nullptr; ///< if not null, receives a reference that the caller owns

  /// OpenCL refuses an empty list that is not null.
  const cl_event *list() const { return count == 0 ? nullptr : after; }
};

} // namespace oclkit::core

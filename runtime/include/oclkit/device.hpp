// Where kernels run.
#pragma once

#include <oclkit/event.hpp>

#include <exception>
#include <string>
#include <vector>

namespace oclkit {

namespace core {
class Session;
}

class OCLKIT_ABI_1 Target;

/// A device with an in-order queue, and its own copy of each module's global variables. Copies share all that, and
/// several threads may use one at once. It stays open, and then waits for its work, until the last copy and the last
/// of its Buffers have gone.
class Device {
public:
  /// The best device, or what OCLKIT_DEVICE selects.
  Device();
  /// `selector` is written like OCLKIT_DEVICE, and chooses among the devices that the variable allows.
  explicit Device(const std::string &selector);
  /// A number is no selector, and 0 would be taken for a null string. Write "#0".
  explicit Device(int) = delete;
  static Device timed(int) = delete;
  static std::vector<Device> all(int) = delete;
  /// A device whose Events know how long they ran. That slows each launch down on a GPU.
  static Device timed(const std::string &selector = "");
  /// Shares an in-order OpenCL queue; the caller keeps its own reference.
  static Device adopt(cl_command_queue queue);
  /// Opens every device that `selector` matches.
  static std::vector<Device> all(const std::string &selector = "");

  // No move, so that there is never a Device that is not open.
  Device(const Device &) = default;
  Device &operator=(const Device &) = default;

  std::string name() const;
  std::string platform_name() const;
  /// "gpu", "cpu", "acc" or "other".
  std::string type() const;
  unsigned compute_units() const;
  /// In bytes.
  std::size_t memory_size() const;
  std::size_t max_buffer_size() const;

  /// Waits for all work. Throws a Fault if a kernel has stopped early.
  void finish() const;

  /// To pass in place of the device: that launch then sets `event`. If no launch gets it, `event` is set to `mark()`.
  Target record(Event &event) const;
  /// An event for all work so far.
  Event mark() const;
  /// Makes later work wait for `event`. If that belongs to other hardware, this call waits for it.
  void after(const Event &event) const;

  /// Valid for as long as the device is open.
  cl_device_id raw_device() const;
  cl_context raw_context() const;
  cl_command_queue raw_queue() const;

private:
  friend core::Access;
  explicit Device(std::shared_ptr<core::Session> session) : session_(std::move(session)) {}
  std::shared_ptr<core::Session> session_;
};

/// The first argument of a launch: a Device, or the result of its `record`. It only borrows them.
class OCLKIT_ABI_1 Target {
public:
  Target(const Device &device, Event *event = nullptr) : device_(&device), event_(event) {}
  Target(const Target &other) : device_(other.device_), event_(other.event()) {}
  Target &operator=(const Target &other) {
    if (this != &other) device_ = other.device_, event_ = other.event();
    return *this;
  }
  ~Target() {
    if (event_ && !is_used_ && std::uncaught_exceptions() == 0) mark_instead();
  }

  const Device &device() const { return *device_; }
  Event *event() const {
    if (event_) is_used_ = true;
    return event_;
  }

private:
  void mark_instead() const noexcept;

  const Device *device_;
  Event *event_;
  mutable bool is_used_ = false;
};

inline Target Device::record(Event &event) const { return {*this, &event}; }

} // namespace oclkit

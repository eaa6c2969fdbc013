// Says which argument of a kernel is wrong. A driver gives only a code, or takes a number for a buffer and crashes.
#pragma once

#include "core/devices.hpp"
#include "core/handle.hpp"
#include "core/source.hpp"
#include "guard.hpp"

namespace oclkit_wrapper {

/// A kernel that a session has loaded. While this exists, its arguments are watched.
class KnownKernel {
public:
  /// `recipe`, if there is one, is built again to learn the arguments' names, but only when something looks wrong.
  KnownKernel(core::Handle<cl_kernel> kernel, std::string name, const core::DeviceInfo &device,
              std::optional<core::Recipe> recipe);
  KnownKernel(const KnownKernel &) = delete;
  KnownKernel &operator=(const KnownKernel &) = delete;
  ~KnownKernel();

  cl_kernel get() const { return kernel_.get(); }

  /// Null for a kernel that the program has made itself.
  static KnownKernel *find(cl_kernel kernel);

  void set(unsigned index, std::size_t size, const void *value, bool is_buffer);

  /// For a launch that failed with CL_INVALID_KERNEL_ARGS.
  [[noreturn]] void blame_unset();

private:
  struct Argument {
    bool set = false;
    bool checked[2] = {false, false}; ///< for a value, and for a buffer
    std::string name, type;           ///< empty until `describe`, and if the driver does not say
    bool takes_buffer = false;
    bool hidden = false; ///< the core sets it, for a kernel from C
  };

  void check_kind(unsigned index, bool is_buffer);
  void describe();
  void ask_driver(core::Recipe recipe);
  void ask_manifest(const core::Recipe &recipe);
  std::string label(unsigned index);

  core::Handle<cl_kernel> kernel_;
  std::string name_;
  cl_device_id device_;
  bool on_pocl_;
  std::optional<core::Recipe> recipe_;
  std::vector<Argument> arguments_;
};

void require_kernel(cl_kernel kernel);

} // namespace oclkit_wrapper

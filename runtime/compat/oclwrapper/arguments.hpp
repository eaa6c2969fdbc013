// Says which argument of a kernel is wrong, where a driver gives only a code.
#pragma once

#include "devices/handle.hpp"
#include "guard.hpp"
#include "launch/signature.hpp"

namespace oclkit_wrapper {

/// A kernel that a session has loaded. While this exists, its arguments are watched.
class KnownKernel {
public:
  KnownKernel(core::Handle<cl_kernel> kernel, std::string name, core::Signature signature);
  KnownKernel(const KnownKernel &) = delete;
  KnownKernel &operator=(const KnownKernel &) = delete;
  ~KnownKernel();

  cl_kernel get() const { return kernel_.get(); }

  /// Null for a kernel that the program has made itself.
  static KnownKernel *find(cl_kernel kernel);

  void set(unsigned index, oclkit::Argument::Form form, oclkit::Element type, const void *value);

  /// For a launch that failed with CL_INVALID_KERNEL_ARGS.
  [[noreturn]] void blame_unset() const;

private:
  core::Handle<cl_kernel> kernel_;
  std::string name_;
  core::Signature signature_;
  std::vector<bool> is_set_;
};

void require_kernel(cl_kernel kernel);

} // namespace oclkit_wrapper

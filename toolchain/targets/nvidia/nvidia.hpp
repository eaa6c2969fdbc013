#pragma once

#include "targets/target.hpp"

namespace oclcc::nvidia {

std::shared_ptr<Target> create();

/// The CUDA SDK's files, or empty paths.
struct CudaSdk {
  std::string libdevice, ptxas;
};
/// `path` is the value of --cuda-path=, or empty.
CudaSdk find_cuda(const std::string &path);

/// Replaces OpenCL C's functions and libm by NVIDIA's registers, instructions and libdevice calls.
void translate_builtins(Module &module);

/// An atomic on a thread's own memory is illegal there, and needless.
void guard_atomics(Module &module);

} // namespace oclcc::nvidia

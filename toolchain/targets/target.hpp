// Each back end fills in its own image's part of the link's manifest.
#pragma once

#include "link/link.hpp"

namespace oclcc {

struct NativeImage {
  std::unique_ptr<Module> module; ///< optimised, and ready for the host's code generator
  GlobalVariable *kernels = nullptr;
  GlobalVariable *variables = nullptr;
};

NativeImage build_native(Link &link, LLVMContext &context);

/// The nvidia and portable images, which share most of their lowering.
void build_device_images(Link &link);

} // namespace oclcc

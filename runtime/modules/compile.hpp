// Modules that are compiled and linked at run time.
#pragma once

#include "memory/context.hpp"
#include "modules/loaded_module.hpp"
#include "programs/source.hpp"

namespace oclkit::core {

/// Whether every input is OpenCL C, which a driver compiles without our help.
bool is_plain_opencl(const Recipe &recipe);

/// Loads a lone linked module as it is. Otherwise runs oclcc, for the images that `device` can use, unless the cache
/// has its result.
std::shared_ptr<LoadedModule> compile_module(const DeviceInfo &device, const Recipe &recipe, bool needs_cl_kernel);

/// Call while handling a driver's refusal of plain OpenCL C. If some kernel of it may be over the device's limits, this
/// gives oclcc's module, which has such kernels in programs of their own. Otherwise it throws the refusal again.
std::shared_ptr<LoadedModule> split_at_limits(const DeviceInfo &device, const Recipe &recipe, bool needs_cl_kernel);

/// A module for plain OpenCL C, with signatures that are learned from the driver once, and then cached.
std::shared_ptr<LoadedModule> opencl_module(const Context &context, const Recipe &recipe);

} // namespace oclkit::core

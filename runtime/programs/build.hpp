// The one program builder: OpenCL C or a binary in, a built cl_program out. Failures are BuildErrors.
#pragma once

#include "devices/devices.hpp"
#include "devices/handle.hpp"
#include "programs/source.hpp"

namespace oclkit::core {

/// Goes through the cache of driver binaries.
Handle<cl_program> build_source(cl_context context, const DeviceInfo &device, const DriverSource &source);

/// Always compiles, so the program knows its source and its kernels' arguments.
Handle<cl_program> build_uncached(cl_context context, const std::vector<cl_device_id> &devices,
                                  const DriverSource &source);

/// `binary` must be in this driver's own format: some abort on another.
Handle<cl_program> build_binary(cl_context context, cl_device_id device, std::string_view binary,
                                const std::string &name, const std::string &options = "");

std::string program_binary(cl_program program, cl_device_id device);
std::string build_log(cl_program program, cl_device_id device);

/// What must come before OpenCL C on this device to keep a work-item's accesses in order; usually nothing.
std::string ordering_prelude(const DeviceInfo &device, const DriverSource &source);

/// Identifies the result of building `source` on `device`.
std::string binary_key(const DeviceInfo &device, const DriverSource &source);

/// Lets build_source find `program`, which the caller has built from `source`.
void cache_binary(cl_context context, const DeviceInfo &device, const DriverSource &source, Handle<cl_program> program);

/// Stores the binaries that were held back until their kernels had run; for a null `context`, all of them.
void save_binaries(cl_context context) noexcept;

} // namespace oclkit::core

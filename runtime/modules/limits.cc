#include "modules/limits.hpp"

#include <pthread.h>

namespace oclkit::core {
namespace {

/// A CPU driver makes its threads with the default stack, and its own frames take some of that.
std::uint64_t usable_driver_stack() {
  static const std::uint64_t usable = [] {
    std::size_t size = 0;
    if (pthread_attr_t attributes; pthread_getattr_default_np(&attributes) == 0) {
      pthread_attr_getstacksize(&attributes, &size);
      pthread_attr_destroy(&attributes);
    }
    return size == 0 ? UINT64_MAX : size - std::min<std::size_t>(size / 4, 256 << 10);
  }();
  return usable;
}

std::string takes_bytes(std::uint64_t size, const char *what) {
  return "it takes " + std::to_string(size) + " bytes of " + what;
}

std::string over_limit(std::uint64_t size, const char *what, std::uint64_t limit, const char *name,
                       const DeviceInfo &device) {
  return takes_bytes(size, what) + ", over the limit of " + std::to_string(limit) + " (" + name + ") on " + device.name;
}

std::string over_local_limit(std::uint64_t size, const DeviceInfo &device) {
  return over_limit(size, "local memory", device.local_memory, "CL_DEVICE_LOCAL_MEM_SIZE", device) +
         "; make its __local arrays smaller";
}

constexpr const char *less_private_memory = "move large arrays into a buffer, or lower oclcc --stack-size";

std::string exceeded_limit(const format::Variant &variant, const DeviceInfo &device) {
  std::size_t parameters = SIZE_MAX;
  cl_ulong constants = UINT64_MAX;
  clGetDeviceInfo(device.id, CL_DEVICE_MAX_PARAMETER_SIZE, sizeof parameters, &parameters, nullptr);
  clGetDeviceInfo(device.id, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, sizeof constants, &constants, nullptr);
  if (variant.parameter_size > parameters)
    return over_limit(variant.parameter_size, "parameters", parameters, "CL_DEVICE_MAX_PARAMETER_SIZE", device) +
           "; pass large structs in a buffer";
  if (variant.constant_size > constants)
    return over_limit(variant.constant_size, "constant memory", constants, "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE",
                      device) +
           "; pass large tables in a __global buffer";
  if (variant.local_size > device.local_memory) return over_local_limit(variant.local_size, device);
  if (variant.private_size <= format::safe_memory_size) return "";
  return takes_bytes(variant.private_size, "private memory") + " in each work-item, which may be over the limit on " +
         device.name + " (AMD's is about 128 KiB); " + less_private_memory;
}

} // namespace

void check_private_memory(const std::string &kernel, const format::Variant &variant, const DeviceInfo &device,
                          std::uint64_t group_size) {
  if (variant.private_size == 0) return;
  if (device.compute_capability != 0 && variant.private_size > format::max_nvidia_private)
    throw Error(
        kernel + ": " +
            over_limit(variant.private_size, "private memory", format::max_nvidia_private, "for a work-item", device) +
            "; " + less_private_memory,
        CL_OUT_OF_RESOURCES);
  if (group_size <= usable_driver_stack() / variant.private_size || !device.runs_machine_code()) return;
  const std::uint64_t fitting = usable_driver_stack() / variant.private_size;
  throw Error(kernel + ": " + takes_bytes(variant.private_size, "private memory") +
                  " in each work-item, and a work-group of " + std::to_string(group_size) + " must fit in the " +
                  std::to_string(usable_driver_stack()) + " bytes of a thread's stack on " + device.name + "; " +
                  (fitting == 0 ? less_private_memory : "use work-groups of at most " + std::to_string(fitting)) +
                  ", or raise `ulimit -s`",
              CL_OUT_OF_RESOURCES);
}

void check_local_memory(const std::string &kernel, const format::Variant &variant, const DeviceInfo &device,
                        cl_kernel built) {
  if (variant.local_size <= device.local_memory) return;
  const auto kept = OCLKIT_QUERY(cl_ulong, clGetKernelWorkGroupInfo, built, device.id, CL_KERNEL_LOCAL_MEM_SIZE);
  // Some drivers say 0 for every kernel.
  if (kept == 0 || kept > device.local_memory)
    throw Error(kernel + ": " + over_local_limit(variant.local_size, device), CL_OUT_OF_RESOURCES);
}

void blame_limits(const std::string &kernel, const format::Variant &variant, const DeviceInfo &device) {
  try {
    throw;
  } catch (const Error &error) {
    const bool may_be_size = dynamic_cast<const BuildError *>(&error) || error.code() == CL_OUT_OF_RESOURCES ||
                             error.code() == CL_OUT_OF_HOST_MEMORY || error.code() == CL_INVALID_KERNEL_DEFINITION ||
                             error.code() == CL_MEM_OBJECT_ALLOCATION_FAILURE;
    const std::string limit = may_be_size && format::may_exceed_limits(variant) ? exceeded_limit(variant, device) : "";
    if (limit.empty()) throw;
    throw Error(kernel + ": " + limit + "\n  " + error.what(), error.code(), error.call());
  }
}

} // namespace oclkit::core

// The platforms and devices that exist, and what we need to know about each.
#pragma once

#include "devices/quirks.hpp"
#include "devices/status.hpp"

#include <array>
#include <vector>

namespace oclkit::core {

/// Texts are trimmed.
struct DeviceInfo {
  cl_platform_id platform = nullptr;
  cl_device_id id = nullptr;
  int platform_index = -1; ///< in the loader's order
  int device_index = -1;   ///< among all of its platform's devices; -1 for a sub-device
  cl_device_type type = 0;
  std::string name, vendor, version, driver_version, extensions;
  std::string platform_name, platform_version;
  cl_uint vendor_id = 0;
  std::string pci_address, uuid; ///< as bytes; empty if the driver does not say
  bool available = true, has_compiler = true;
  cl_uint compute_units = 1;
  cl_ulong memory = 0, max_allocation = 0, local_memory = 0;
  std::size_t base_alignment = 1; ///< of a sub-buffer, in bytes
  std::size_t max_group = 1;
  std::array<std::size_t, 3> max_group_sizes{1, 1, 1};
  bool unified_memory = false;
  bool shared_virtual_memory = false; ///< coarse-grained, at least
  bool native_kernels = false;
  bool exact_division = false;
  unsigned compute_capability = 0; ///< 90 for compute capability 9.0; 0 unless the driver is NVIDIA's
  Quirks quirks;

  bool has_extension(std::string_view extension) const;
  /// "gpu", "cpu", "acc" or "other".
  const char *type_name() const;
  /// "0:1 name (gpu, platform)"
  std::string label() const;
  /// Why a program that has not named this device must not get it, as in "it is an emulator"; empty if it may.
  std::string unsuitability() const;

  bool is_pocl() const { return platform_name == "Portable Computing Language"; }
  bool is_cpu() const { return (type & CL_DEVICE_TYPE_CPU) != 0; }
  /// PoCL's remote devices also say CPU, but do not share our memory.
  bool runs_machine_code() const { return is_cpu() && native_kernels && unified_memory && !quirks.is_simulator; }
  /// Whether a kernel that the driver compiles can call machine code.
  bool calls_machine_code() const { return runs_machine_code() && quirks.kernels_call_host; }
};

struct PlatformInfo {
  cl_platform_id id = nullptr;
  std::string name, vendor, version;
  std::vector<DeviceInfo> devices;
  std::string problem; ///< why some or all of its devices are missing, if a call failed
};

/// In the loader's order, with empty and broken ones. Enumerated once; the references last for ever.
const std::vector<PlatformInfo> &platforms();

/// For any device, also one that `platforms` does not list.
DeviceInfo describe(cl_device_id device);

/// For error messages: a heading and one line for each device or empty platform.
std::string device_listing();

} // namespace oclkit::core

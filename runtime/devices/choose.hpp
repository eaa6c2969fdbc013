// The one device chooser. See docs/devices.md.
#pragma once

#include "devices/devices.hpp"

namespace oclkit::core {

/// What a program asks for. OCLKIT_DEVICE limits the candidates first. A type or name that none of them has is
/// then ignored, and indices count only what is left.
struct DeviceRequest {
  std::string selector; ///< in the syntax of OCLKIT_DEVICE
  cl_device_type type = CL_DEVICE_TYPE_ALL;
  std::string platform_name; ///< a part of it, in any letter case
  std::string device_name;   ///< likewise
  int platform_index = -1;   ///< negative: any
  int device_index = -1;     ///< among the matching devices of that platform, or else of the first that has any
  bool is_for_fpga = false;  ///< the program loads an FPGA's binary, so its type may also select an emulator
};

/// Every device that fits, in the loader's order, and at least one. Otherwise throws an Error that lists the
/// devices, with the code CL_INVALID_PLATFORM (its name or index), CL_INVALID_DEVICE (its name or index) or
/// CL_DEVICE_NOT_FOUND (the type, a selector, or no device at all). An unsuitable device fits only if a name or a
/// platform index leaves no suitable one; one that is not available gives CL_DEVICE_NOT_AVAILABLE instead.
std::vector<const DeviceInfo *> matching_devices(const DeviceRequest &request = {});

/// The matches, with a GPU that has several drivers listed once: under its maker's, or else the first.
std::vector<const DeviceInfo *> distinct_devices(const DeviceRequest &request = {});

/// The first match if the request has a type, name or index; otherwise the best. MPI ranks on one machine take
/// turns among the matches that are like it.
const DeviceInfo &choose_device(const DeviceRequest &request = {});

/// The matches of the best kind, among which ranks take turns. Each rank gets the same list.
std::vector<const DeviceInfo *> best_devices();

/// Whether OCLKIT_DEVICE is set.
bool devices_are_limited();

} // namespace oclkit::core

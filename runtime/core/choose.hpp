// The one device chooser. See docs/devices.md.
#pragma once

#include "core/devices.hpp"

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
};

/// Every device that fits, in the loader's order, and at least one. Otherwise throws an Error that lists the
/// devices, with the code CL_INVALID_PLATFORM (its name or index), CL_INVALID_DEVICE (its name or index) or
/// CL_DEVICE_NOT_FOUND (the type, a selector, or no device at all).
std::vector<const DeviceInfo *> matching_devices(const DeviceRequest &request = {});

/// The first match if the request has a type, name or index; otherwise the best. MPI ranks on one machine take
/// turns among the matches that are like it.
const DeviceInfo &choose_device(const DeviceRequest &request = {});

/// Whether OCLKIT_DEVICE is set.
bool devices_are_limited();

} // namespace oclkit::core

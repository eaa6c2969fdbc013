// The device chooser, on the mock's platforms. The input is a selector, then OCLKIT_DEVICE, a platform index, a device
// index and an MPI rank, with a NUL before each.
#include "../mock/mock.hpp"
#include "devices/choose.hpp"
#include "target.hpp"

#include <algorithm>

// In place of the ICD loader, so that the program runs on a machine without OpenCL.
cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *place, cl_uint *count) {
  setenv("OCLKIT_MOCK", "Empty;NVIDIA CUDA|gpu=H100|gpu=H100;Broken;Mixed|igpu= a:b/c#1 |cpu=1:0|acc=Caf\xc3\xa9", 1);
  return mock::dispatch()->clGetPlatformIDs(room, place, count);
}
cl_int clGetPlatformInfo(cl_platform_id id, cl_platform_info key, size_t room, void *place, size_t *size) {
  return mock::dispatch()->clGetPlatformInfo(id, key, room, place, size);
}
cl_int clGetDeviceIDs(cl_platform_id id, cl_device_type type, cl_uint room, cl_device_id *place, cl_uint *count) {
  return mock::dispatch()->clGetDeviceIDs(id, type, room, place, count);
}
cl_int clGetDeviceInfo(cl_device_id id, cl_device_info key, size_t room, void *place, size_t *size) {
  return mock::dispatch()->clGetDeviceInfo(id, key, room, place, size);
}
void mock::add_object_functions(cl_icd_dispatch &) {}

namespace {

using namespace oclkit::core;
using Devices = std::vector<const DeviceInfo *>;

bool has(const Devices &devices, const DeviceInfo *device) {
  return std::find(devices.begin(), devices.end(), device) != devices.end();
}

std::string other_case(std::string text) {
  for (char &c : text)
    if ((c | 32) >= 'a' && (c | 32) <= 'z') c ^= 32;
  return text;
}

Devices matches(const DeviceRequest &request) {
  try {
    const Devices found = matching_devices(request);
    PROPERTY(!found.empty());
    return found;
  } catch (const oclkit::Error &error) {
    PROPERTY(std::strstr(error.what(), "1:1 H100"));
    return {};
  }
}

} // namespace

bool try_input(std::string_view input) {
  auto parts = pieces(input);
  parts.resize(5);
  const auto index = [](std::string_view text) { return text.empty() ? -1 : text[0] - '0'; };
  DeviceRequest request;
  request.selector = parts[0];
  request.platform_index = index(parts[2]);
  request.device_index = index(parts[3]);
  setenv("OCLKIT_DEVICE", std::string(parts[1]).c_str(), 1);
  setenv("OMPI_COMM_WORLD_LOCAL_RANK", std::string(parts[4]).c_str(), 1);

  const Devices allowed = matches({}), found = matches(request);
  for (const DeviceInfo *device : found) PROPERTY(has(allowed, device));
  if (!found.empty()) PROPERTY(has(found, &choose_device(request)));
  request.selector = other_case(request.selector);
  PROPERTY(matches(request) == found);

  // The variable and a program's selector have one syntax.
  unsetenv("OCLKIT_DEVICE");
  DeviceRequest same;
  same.selector = parts[1];
  PROPERTY(matches(same) == allowed);
  return !found.empty();
}

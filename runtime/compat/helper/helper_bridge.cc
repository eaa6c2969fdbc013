#include "devices/choose.hpp"
#include "memory/context.hpp"
#include "modules/demands.hpp"
#include "programs/build.hpp"

#include <algorithm>
#include <oclkit/helper_bridge.hpp>

namespace oclkit::helper {
namespace {

// Programs try each platform in turn, so to pass a platform is not to name its devices.
bool is_offered(const core::DeviceInfo &device) {
  if (device.unsuitability().empty()) return true;
  if (!device.available || !core::devices_are_limited()) return false;
  const auto named = core::matching_devices();
  return std::find(named.begin(), named.end(), &device) != named.end();
}

} // namespace

std::vector<cl_device_id> devices_on(cl_platform_id platform, std::size_t most, cl_device_type type) {
  if (type == CL_DEVICE_TYPE_DEFAULT) return devices_on(platform, 1, CL_DEVICE_TYPE_ALL);
  for (const core::PlatformInfo &known : core::platforms()) {
    if (known.id != platform) continue;
    std::vector<cl_device_id> found;
    for (const core::DeviceInfo &device : known.devices)
      if ((device.type & type) != 0 && (most == 0 || found.size() < most) && is_offered(device))
        found.push_back(device.id);
    return found;
  }
  throw Error("filter_devices: that is not an OpenCL platform. " + core::device_listing(), CL_INVALID_PLATFORM);
}

cl_context open_context(std::size_t most, cl_device_type type, int platform, Callback callback, void *user_data) {
  core::DeviceRequest request;
  request.type = type == CL_DEVICE_TYPE_ALL ? CL_DEVICE_TYPE_DEFAULT : type; // the first, not the best
  request.platform_index = platform;
  const core::DeviceInfo &first = core::choose_device(request);
  std::vector<const core::DeviceInfo *> devices{&first};
  if (type == CL_DEVICE_TYPE_DEFAULT) most = 1;
  // A context cannot span platforms.
  for (const core::DeviceInfo *device : core::matching_devices(request))
    if (device != &first && device->platform == first.platform && (most == 0 || devices.size() < most))
      devices.push_back(device);
  return core::create_context(devices, callback, user_data).detach();
}

cl_program build_program(cl_context context, const char *source, std::size_t size, const char *options) {
  if (!source) throw Error("compile_program: the source is null");
  const std::vector<cl_device_id> devices = core::devices_of(context);
  const Source text = Source::opencl(size == 0 ? std::string(source) : std::string(source, size));
  core::DriverSource resolved = core::resolve_includes({text}, options ? options : "");
  core::measure_demands(core::describe(devices.front()), resolved);
  if (devices.size() > 1) return core::build_uncached(context, devices, resolved).detach();
  return core::build_source(context, core::describe(devices.front()), resolved).detach();
}

extern "C" const Functions oclkit_helper_functions{devices_on, open_context, build_program};

} // namespace oclkit::helper

#include "bindings/c/boundary.hpp"
#include "launch/session.hpp"

using namespace oclkit;

oclkit_status oclkit_open(oclkit_device **device, const char *selector) {
  return c::guarded([&] {
    c::required(device, "the place for the device");
    *device = static_cast<oclkit_device *>(c::new_handle(Device(selector ? selector : "")));
  });
}

oclkit_status oclkit_finish(oclkit_device *device) {
  return c::guarded([&] { c::device_of(device).finish(); });
}

oclkit_status oclkit_close(oclkit_device *device) {
  const oclkit_status status = device ? oclkit_finish(device) : OCLKIT_OK;
  oclkit_release(device);
  return status;
}

oclkit_status oclkit_describe(oclkit_device *device, oclkit_device_info *info) {
  return c::guarded([&] {
    const Device open = c::device_of(device);
    const core::DeviceInfo &known = core::Access::session(open)->device();
    *c::required(info, "the place for the description") = {known.name.c_str(), known.platform_name.c_str(),
                                                           known.type_name(),  known.compute_units,
                                                           open.memory_size(), open.max_buffer_size()};
  });
}

oclkit_status oclkit_raw_queue(oclkit_device *device, cl_command_queue *queue) {
  return c::guarded([&] { *c::required(queue, "the place for the queue") = c::device_of(device).raw_queue(); });
}

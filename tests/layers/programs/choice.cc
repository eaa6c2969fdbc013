// Opens a device through one interface, and prints its name. usage: choice INTERFACE [TEXT | NUMBER NUMBER]
#include <cstdint>
#include <libcl.h>
#include <oclalgo/bridge.h>
#include <oclkit/device.hpp>
#include <oclkit/helper_bridge.hpp>
#include <oclwrapper/session.h>
#include <telajax.h>

namespace oclkit::core {
std::uint64_t own_cores(std::uint64_t allowed, std::uint64_t online, const std::string &root);
}

static void print(cl_device_id device) {
  char name[256];
  clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, nullptr);
  puts(name);
}

static void print_all(cl_context context) {
  cl_device_id devices[8] = {};
  clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, nullptr);
  for (cl_device_id device : devices)
    if (device) print(device);
}

int main(int argc, char **argv) try {
  const std::string way = argv[1], text = argc > 2 ? argv[2] : "";
  const int first = argc > 3 ? atoi(argv[2]) : -1, second = argc > 3 ? atoi(argv[3]) : -1;
  if (way == "cores") printf("%d\n", static_cast<int>(oclkit::core::own_cores(first, second, ".")));
  if (way == "device") puts(oclkit::Device(text).name().c_str());
  if (way == "all")
    for (const oclkit::Device &device : oclkit::Device::all(text)) puts(device.name().c_str());
  if (way == "oclwrapper" || way == "fpga") {
    static OclWrapperSettings settings = oclkit_wrapper::macro_settings;
    if (way == "fpga") settings.fpga = 1, settings.device_type = "acc";
    const auto now =
        oclkit_wrapper::open_session(settings, text == "gpu" ? CL_DEVICE_TYPE_GPU : 0, first, second)->handles();
    print(now.devices[now.device_index]);
  }
  if (way == "oclalgo") print_all(oclalgo::detail::open_session("", text)->context);
  if (way == "helper") print_all(oclkit::helper::open_context(0, CL_DEVICE_TYPE_ALL, -1, nullptr, nullptr));
  if (way == "filter") {
    cl_platform_id platforms[8] = {};
    clGetPlatformIDs(8, platforms, nullptr);
    for (cl_platform_id platform : platforms)
      if (platform)
        for (cl_device_id device : oclkit::helper::devices_on(platform, 0, CL_DEVICE_TYPE_ALL)) print(device);
  }
  if (way == "libcl") {
    t_cl *cl = init_opencl_structs();
    get_cl_info(cl);
    print(cl->dev_info->device_id);
  }
  if (way == "telajax") {
    int error = 0;
    const device_t device = telajax_device_init(0, nullptr, &error);
    if (error) return 1;
    print(device._device_id);
  }
} catch (const std::exception &error) {
  fprintf(stderr, "%s\n", error.what());
  return 1;
}

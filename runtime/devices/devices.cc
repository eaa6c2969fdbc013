#include "devices/devices.hpp"

#include "process/process.hpp"
#include "process/settings.hpp"

#include <CL/cl_ext.h>
#include <dlfcn.h>

namespace oclkit::core {
namespace {

// Drivers give one GPU different names, but the same place on the bus.
void ask_identity(DeviceInfo &device) {
  const auto ask = [&](const char *extension, cl_device_info key, auto &value) {
    return device.has_extension(extension) &&
           clGetDeviceInfo(device.id, key, sizeof value, &value, nullptr) == CL_SUCCESS;
  };
  if (cl_device_pci_bus_info_khr pci{}; ask("cl_khr_pci_bus_info", CL_DEVICE_PCI_BUS_INFO_KHR, pci))
    device.pci_address.assign(reinterpret_cast<const char *>(&pci), sizeof pci);
  if (std::array<char, CL_UUID_SIZE_KHR> uuid{}; ask("cl_khr_device_uuid", CL_DEVICE_UUID_KHR, uuid))
    device.uuid.assign(uuid.begin(), uuid.end());
}

DeviceInfo ask_driver(cl_device_id id) {
  const auto text = [id](cl_device_info key) { return OCLKIT_QUERY_TEXT(clGetDeviceInfo, id, key); };
  const auto number = [id](cl_device_info key) { return OCLKIT_QUERY(cl_uint, clGetDeviceInfo, id, key); };
  const auto wide = [id](cl_device_info key) { return OCLKIT_QUERY(cl_ulong, clGetDeviceInfo, id, key); };
  DeviceInfo device;
  device.id = id;
  device.platform = OCLKIT_QUERY(cl_platform_id, clGetDeviceInfo, id, CL_DEVICE_PLATFORM);
  device.platform_name = OCLKIT_QUERY_TEXT(clGetPlatformInfo, device.platform, CL_PLATFORM_NAME);
  device.platform_version = OCLKIT_QUERY_TEXT(clGetPlatformInfo, device.platform, CL_PLATFORM_VERSION);
  device.type = wide(CL_DEVICE_TYPE);
  device.name = text(CL_DEVICE_NAME);

  // A device that does not know the rest is still worth listing and choosing. After a failure for lack of resources,
  // though, a default would silently change its limits, its image or how it divides.
  const auto knows = [](cl_int status) {
    if (status == CL_OUT_OF_RESOURCES || status == CL_OUT_OF_HOST_MEMORY) throw_status(status, "clGetDeviceInfo");
    return status == CL_SUCCESS;
  };
  const auto optional = [&](cl_device_info key, auto &value) {
    knows(clGetDeviceInfo(id, key, sizeof value, &value, nullptr));
  };
  const auto optional_text = [&](cl_device_info key) {
    std::size_t size = 0;
    return knows(clGetDeviceInfo(id, key, 0, nullptr, &size)) ? text(key) : "";
  };
  device.vendor = optional_text(CL_DEVICE_VENDOR);
  device.version = optional_text(CL_DEVICE_VERSION);
  device.driver_version = optional_text(CL_DRIVER_VERSION);
  device.extensions = optional_text(CL_DEVICE_EXTENSIONS);
  optional(CL_DEVICE_MAX_COMPUTE_UNITS, device.compute_units);
  optional(CL_DEVICE_GLOBAL_MEM_SIZE, device.memory);
  optional(CL_DEVICE_MAX_MEM_ALLOC_SIZE, device.max_allocation);
  optional(CL_DEVICE_LOCAL_MEM_SIZE, device.local_memory);
  optional(CL_DEVICE_MAX_WORK_GROUP_SIZE, device.max_group);
  optional(CL_DEVICE_MAX_WORK_ITEM_SIZES, device.max_group_sizes);
  cl_uint alignment_bits = 8;
  cl_bool unified = CL_FALSE, available = CL_TRUE, compiler = CL_TRUE;
  cl_device_exec_capabilities execution = 0;
  cl_device_fp_config single = 0;
  optional(CL_DEVICE_MEM_BASE_ADDR_ALIGN, alignment_bits);
  optional(CL_DEVICE_HOST_UNIFIED_MEMORY, unified);
  optional(CL_DEVICE_AVAILABLE, available);
  optional(CL_DEVICE_COMPILER_AVAILABLE, compiler);
  optional(CL_DEVICE_VENDOR_ID, device.vendor_id);
  ask_identity(device);
  device.available = available != CL_FALSE;
  device.has_compiler = compiler != CL_FALSE;
  optional(CL_DEVICE_EXECUTION_CAPABILITIES, execution);
  optional(CL_DEVICE_SINGLE_FP_CONFIG, single);
  constexpr cl_device_info svm_capabilities = 0x1053; // of OpenCL 2.0; the lowest bit is for coarse-grained buffers
  cl_bitfield svm = 0;
  if (device.version.rfind("OpenCL 1.", 0) != 0) optional(svm_capabilities, svm);
  device.shared_virtual_memory = (svm & 1) != 0;
  device.base_alignment = std::max<std::size_t>(alignment_bits / 8, 1);
  device.unified_memory = unified != CL_FALSE;
  device.native_kernels = (execution & CL_EXEC_NATIVE_KERNEL) != 0;
  device.exact_division = (single & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
  // PoCL's CUDA back end has the extension too, but takes no PTX.
  if (device.has_extension("cl_nv_device_attribute_query") && device.platform_name.find("NVIDIA") != std::string::npos)
    device.compute_capability =
        10 * number(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) + number(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
  device.quirks = quirks_of(device);
  return device;
}

void fill_platform(PlatformInfo &platform, int index) {
  platform.name = OCLKIT_QUERY_TEXT(clGetPlatformInfo, platform.id, CL_PLATFORM_NAME);
  platform.vendor = OCLKIT_QUERY_TEXT(clGetPlatformInfo, platform.id, CL_PLATFORM_VENDOR);
  platform.version = OCLKIT_QUERY_TEXT(clGetPlatformInfo, platform.id, CL_PLATFORM_VERSION);
  cl_uint count = 0;
  const cl_int status = clGetDeviceIDs(platform.id, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
  if (status == CL_DEVICE_NOT_FOUND || (status == CL_SUCCESS && count == 0)) return;
  check(status, "clGetDeviceIDs");
  std::vector<cl_device_id> ids(count);
  check(clGetDeviceIDs(platform.id, CL_DEVICE_TYPE_ALL, count, ids.data(), nullptr), "clGetDeviceIDs");
  for (cl_uint i = 0; i < count; ++i) {
    try {
      platform.devices.push_back(ask_driver(ids[i]));
      platform.devices.back().platform_index = index;
      platform.devices.back().device_index = static_cast<int>(i);
    } catch (const Error &error) {
      platform.problem = error.what();
    }
  }
}

/// Drivers never free what they allocate when they start, which would fail every program under LeakSanitizer.
struct IgnoreLeaks {
  IgnoreLeaks() { call("__lsan_disable"); }
  ~IgnoreLeaks() { call("__lsan_enable"); }
  static void call(const char *name) {
    if (void *function = dlsym(RTLD_DEFAULT, name)) reinterpret_cast<void (*)()>(function)();
  }
};

struct Census {
  std::vector<PlatformInfo> platforms;

  Census() {
    const IgnoreLeaks while_drivers_start;
    cl_uint count = 0;
    const cl_int status = clGetPlatformIDs(0, nullptr, &count);
    if (status == CL_PLATFORM_NOT_FOUND_KHR || (status == CL_SUCCESS && count == 0)) return;
    check(status, "clGetPlatformIDs");
    std::vector<cl_platform_id> ids(count);
    check(clGetPlatformIDs(count, ids.data(), nullptr), "clGetPlatformIDs");
    platforms.resize(count);
    for (cl_uint i = 0; i < count; ++i) {
      platforms[i].id = ids[i];
      try {
        fill_platform(platforms[i], static_cast<int>(i));
      } catch (const Error &error) {
        platforms[i].problem = error.what();
      }
    }
  }
};

} // namespace

bool DeviceInfo::has_extension(std::string_view extension) const {
  return (" " + extensions + " ").find(" " + std::string(extension) + " ") != std::string::npos;
}

const char *DeviceInfo::type_name() const {
  if (is_cpu()) return "cpu";
  if (type & CL_DEVICE_TYPE_GPU) return "gpu";
  return type & CL_DEVICE_TYPE_ACCELERATOR ? "acc" : "other";
}

std::string DeviceInfo::label() const {
  const std::string place = std::to_string(platform_index) + ":" + std::to_string(device_index) + " ";
  return (device_index < 0 ? "" : place) + name + " (" + type_name() + ", " + platform_name + ")";
}

std::string DeviceInfo::unsuitability() const {
  if (!available) return "its driver says that it is not available";
  if (mentions(name, "llvmpipe")) return "llvmpipe gives wrong results without an error";
  for (const char *word : {"emulat", "simulat"})
    if (!quirks.is_simulator && (mentions(name, word) || mentions(platform_name, word))) return "it is an emulator";
  if (version.rfind("OpenCL 1.0", 0) == 0 || version.rfind("OpenCL 1.1", 0) == 0) return "it lacks OpenCL 1.2";
  return "";
}

const std::vector<PlatformInfo> &platforms() {
  require_driver();
  const Census &census = immortal<Census>();
  watch_process();
  return census.platforms;
}

DeviceInfo describe(cl_device_id device) {
  for (const PlatformInfo &platform : platforms())
    for (const DeviceInfo &known : platform.devices)
      if (known.id == device) return known;
  return ask_driver(device);
}

std::string device_listing() {
  if (platforms().empty())
    return "No OpenCL platform is installed. Install a driver (pocl-opencl-icd runs on any CPU); oclinfo says more.";
  std::string text = "The devices are:";
  int index = 0;
  for (const PlatformInfo &platform : platforms()) {
    for (const DeviceInfo &device : platform.devices) {
      const std::string reason = device.unsuitability();
      text += "\n  " + device.label() + (reason.empty() ? "" : ": " + reason);
    }
    const std::string heading = "\n  " + std::to_string(index++) + ":- platform " + platform.name;
    if (!platform.problem.empty())
      text += heading + ": " + platform.problem;
    else if (platform.devices.empty())
      text += heading + " has no device";
    if (platform.devices.empty() && platform.name == "Portable Computing Language")
      text += " (PoCL needs a writable cache directory: set POCL_CACHE_DIR)";
  }
  return text;
}

} // namespace oclkit::core

// The mock's settings, platforms and devices.
#include "properties.hpp"

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

namespace mock {
namespace {

std::vector<std::string> split(const std::string &text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
  }
  return parts;
}

std::pair<std::string, std::string> key_and_value(const std::string &text) {
  const std::size_t equals = text.find('=');
  return {text.substr(0, equals), equals == std::string::npos ? "" : text.substr(equals + 1)};
}

cl_device_id new_device(cl_platform_id platform, const std::string &text) {
  const std::vector<std::string> parts = split(text, '&');
  const auto [type, name] = key_and_value(parts.at(0));
  auto *device = new _cl_device_id{dispatch(), platform, type, name, {}};
  for (std::size_t i = 1; i < parts.size(); ++i) device->properties.insert(key_and_value(parts[i]));
  return device;
}

const std::vector<cl_platform_id> &platforms() {
  static const auto *const all = [] {
    auto *list = new std::vector<cl_platform_id>;
    for (const std::string &text : split(setting("OCLKIT_MOCK", "Mock|gpu=Mock GPU"), ';')) {
      const std::vector<std::string> parts = split(text, '|');
      cl_platform_id platform = list->emplace_back(new _cl_platform_id{dispatch(), parts.at(0), {}});
      for (std::size_t i = 1; i < parts.size(); ++i) platform->devices.push_back(new_device(platform, parts[i]));
    }
    return list;
  }();
  return *all;
}

cl_device_type type_of(cl_device_id device) {
  return device->type == "cpu"   ? CL_DEVICE_TYPE_CPU
         : device->type == "acc" ? CL_DEVICE_TYPE_ACCELERATOR
                                 : CL_DEVICE_TYPE_GPU;
}

template <class Id> cl_int list_ids(const std::vector<Id> &ids, cl_uint room, Id *place, cl_uint *count, cl_int none) {
  for (cl_uint i = 0; place && i < room && i < ids.size(); ++i) place[i] = ids[i];
  if (count) *count = ids.size();
  return ids.empty() ? none : CL_SUCCESS;
}

cl_int platform_ids(cl_uint room, cl_platform_id *place, cl_uint *count) {
  Dl_info library{};
  dladdr(reinterpret_cast<const void *>(&platform_ids), &library);
  if (const std::string path = library.dli_fname; path.find("abort", path.rfind('/') + 1) != std::string::npos)
    std::abort();
  return list_ids(platforms(), room, place, count, CL_PLATFORM_NOT_FOUND_KHR);
}

cl_int platform_info(cl_platform_id platform, cl_platform_info key, std::size_t room, void *place, std::size_t *size) {
  const Reply reply{room, place, size};
  switch (key) {
  case CL_PLATFORM_NAME: return reply.text(platform->name);
  case CL_PLATFORM_VENDOR: return reply.text(platform->name + " vendor");
  case CL_PLATFORM_VERSION: return reply.text("OpenCL 1.2 mock");
  case CL_PLATFORM_PROFILE: return reply.text("FULL_PROFILE");
  case CL_PLATFORM_EXTENSIONS: return reply.text("cl_khr_icd");
  case CL_PLATFORM_ICD_SUFFIX_KHR: return reply.text("MOCK");
  default: return CL_INVALID_VALUE;
  }
}

cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *place, cl_uint *count) {
  if (platform->name == "Broken") return CL_OUT_OF_HOST_MEMORY;
  std::vector<cl_device_id> matches;
  for (cl_device_id device : platform->devices)
    if (type & (type_of(device) | CL_DEVICE_TYPE_DEFAULT)) matches.push_back(device);
  return list_ids(matches, room, place, count, CL_DEVICE_NOT_FOUND);
}

cl_int answer(const Reply &reply, const Property &property, const std::string &value) {
  if (property.element_size == 0) return reply.text(value);
  std::string bytes;
  for (const std::string &element : split(value, ',')) {
    const cl_ulong number = std::stoull(element, nullptr, 0);
    bytes.append(reinterpret_cast<const char *>(&number), property.element_size);
  }
  return reply.bytes(bytes.data(), bytes.size());
}

cl_int device_info(cl_device_id device, cl_device_info key, std::size_t room, void *place, std::size_t *size) {
  const Reply reply{room, place, size};
  for (const Property &property : known_properties)
    if (property.key == key && device->properties.count(property.name) != 0)
      return answer(reply, property, device->properties.at(property.name));
  const bool is_nvidia = device->platform->name.find("NVIDIA") != std::string::npos;
  switch (key) {
  case CL_DEVICE_NAME: return reply.text(device->name + std::string(2, '\0')); // as some real drivers do
  case CL_DEVICE_VENDOR: return reply.text(device->platform->name + " vendor");
  case CL_DEVICE_VERSION: return reply.text("OpenCL 1.2 mock");
  case CL_DEVICE_OPENCL_C_VERSION: return reply.text("OpenCL C 1.2");
  case CL_DRIVER_VERSION: return reply.text(setting("OCLKIT_MOCK_VERSION", "580.1"));
  case CL_DEVICE_EXTENSIONS: return reply.text(is_nvidia ? "cl_khr_fp64 cl_nv_device_attribute_query" : "");
  case CL_DEVICE_PLATFORM: return reply.value(device->platform);
  case CL_DEVICE_TYPE: return reply.value(type_of(device));
  case CL_DEVICE_AVAILABLE: return reply.value<cl_bool>(CL_TRUE);
  case CL_DEVICE_MAX_COMPUTE_UNITS: return reply.value<cl_uint>(4);
  case CL_DEVICE_GLOBAL_MEM_SIZE: return reply.value(2 * max_allocation);
  case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return reply.value(max_allocation);
  case CL_DEVICE_LOCAL_MEM_SIZE: return reply.value<cl_ulong>(32768);
  case CL_DEVICE_MAX_WORK_GROUP_SIZE: return reply.value(max_group);
  case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS: return reply.value<cl_uint>(3);
  case CL_DEVICE_MAX_WORK_ITEM_SIZES: return reply.value(max_group_sizes);
  case CL_DEVICE_MEM_BASE_ADDR_ALIGN: return reply.value<cl_uint>(1024);
  case CL_DEVICE_HOST_UNIFIED_MEMORY: return reply.value<cl_bool>(device->type == "cpu" || device->type == "igpu");
  case CL_DEVICE_EXECUTION_CAPABILITIES: return reply.value<cl_bitfield>(CL_EXEC_KERNEL);
  case CL_DEVICE_SINGLE_FP_CONFIG: return reply.value<cl_bitfield>(CL_FP_ROUND_TO_NEAREST | CL_FP_DENORM);
  case CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV: return is_nvidia ? reply.value<cl_uint>(9) : CL_INVALID_VALUE;
  case CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV: return is_nvidia ? reply.value<cl_uint>(0) : CL_INVALID_VALUE;
  default: return CL_INVALID_VALUE;
  }
}

[[gnu::destructor]] void write_totals() {
  note("live objects " + std::to_string(live_objects) + "\narguments set " + std::to_string(arguments_set) +
       "\nevents made " + std::to_string(events_made));
}

} // namespace

std::string setting(const char *name, const char *fallback) {
  const char *value = std::getenv(name);
  return value ? value : fallback;
}

void note(const std::string &line) {
  if (std::FILE *file = std::fopen(setting("OCLKIT_MOCK_LOG").c_str(), "a")) {
    std::fprintf(file, "%s\n", line.c_str());
    std::fclose(file);
  }
}

bool fails(const char *call) {
  static std::atomic<long> calls{0};
  const std::vector<std::string> rule = split(setting("OCLKIT_MOCK_FAIL"), ':');
  const bool discovers = std::strstr(call, "Platform") || std::strstr(call, "Device");
  if (rule.size() != 2 || (rule[0] != call && rule[0] != "*" && (rule[0] != "work" || discovers))) return false;
  const long past = ++calls - std::stol(rule[1]);
  if (past < 0 || (past > 0 && rule[1].back() != '+')) return false;
  note(std::string("failed ") + call);
  return true;
}

const cl_icd_dispatch *dispatch() {
  static const cl_icd_dispatch functions = [] {
    cl_icd_dispatch table{};
    table.clGetPlatformIDs = platform_ids;
    table.clGetPlatformInfo = platform_info;
    table.clGetDeviceIDs = device_ids;
    table.clGetDeviceInfo = device_info;
    table.clRetainDevice = table.clReleaseDevice = [](cl_device_id) { return CL_SUCCESS; };
    LET_FAIL(clGetPlatformInfo);
    LET_FAIL(clGetDeviceIDs);
    LET_FAIL(clGetDeviceInfo);
    add_object_functions(table);
    return table;
  }();
  return &functions;
}

} // namespace mock

extern "C" [[gnu::visibility("default")]] void *clGetExtensionFunctionAddress(const char *name) {
  if (std::strcmp(name, "clGetPlatformInfo") == 0) return reinterpret_cast<void *>(mock::platform_info);
  return std::strcmp(name, "clIcdGetPlatformIDsKHR") == 0 ? reinterpret_cast<void *>(mock::platform_ids) : nullptr;
}

#include "session.hpp"

#include "devices/choose.hpp"

#include <iostream>
#include <unistd.h>

namespace oclalgo::detail {
namespace {

const char *own_text(std::string_view file) {
  constexpr std::pair<std::string_view, const char *> files[] = {
#include "kernel_files.inc"
  };
  for (const auto &[name, text] : files)
    if (name == file) return text;
  return nullptr;
}

std::vector<const core::DeviceInfo *> platform_of(const core::DeviceInfo &chosen) {
  if (!chosen.unsuitability().empty()) return {&chosen};
  std::vector<const core::DeviceInfo *> devices;
  for (const core::DeviceInfo *device : core::matching_devices())
    if (device->platform == chosen.platform) devices.push_back(device);
  return devices;
}

std::shared_ptr<core::Context> spanning_context(const core::DeviceInfo &chosen) {
  const auto devices = platform_of(chosen);
  if (devices.size() == 1) return core::Context::open(chosen);
  return core::Context::adopt(core::create_context(devices).get(), chosen.id);
}

// Under OCLKIT_DEVICE, indices count only what it selects.
std::pair<int, int> indices_of(const core::DeviceInfo &chosen) {
  if (!core::devices_are_limited()) return {chosen.platform_index, chosen.device_index};
  if (!chosen.unsuitability().empty()) return {0, 0};
  std::pair indices(-1, 0);
  cl_platform_id platform = nullptr;
  for (const core::DeviceInfo *device : core::matching_devices()) {
    const bool is_first = std::exchange(platform, device->platform) != device->platform;
    indices = is_first ? std::pair(indices.first + 1, 0) : std::pair(indices.first, indices.second + 1);
    if (device->id == chosen.id) break;
  }
  return indices;
}

} // namespace

OpenSession::OpenSession(const core::DeviceInfo &chosen) : queue_(spanning_context(chosen)) {
  platform = chosen.platform;
  device = chosen.id;
  context = queue_.context()->get();
  queue = queue_.get();
  std::tie(platform_index, device_index) = indices_of(chosen);
  platform_name = chosen.platform_name;
  device_name = chosen.name;
}

cl_kernel OpenSession::kernel(const std::string &file, const std::string &name, const std::string &options,
                              Check &check) {
  const core::Program &built = program(false, file, options);
  check = [signature = built.signature(name)](cl_uint index, oclkit_form form, oclkit_type type, const void *value) {
    // A value that is not a number may be an OpenCL object.
    if (form != OCLKIT_MEMORY && type.kind == OCLKIT_ANY) return;
    signature.check(index, form == OCLKIT_MEMORY ? oclkit::Argument::buffer : oclkit::Argument::value,
                    {static_cast<oclkit::Element::Kind>(type.kind), type.size}, value);
  };
  return built.kernel(name).detach();
}

core::Handle<cl_kernel> OpenSession::own_kernel(const std::string &file, const std::string &name,
                                                const std::string &options) {
  return program(true, file, options).kernel(name);
}

const core::Program &OpenSession::program(bool own, const std::string &file, const std::string &options) {
  const std::lock_guard lock(mutex_);
  core::Program &program = programs_[{own, file, options}];
  if (program.get()) return program;
  core::Input input = core::Input::file(file);
  if (const char *text = own_text(file); text && (own || access(file.c_str(), F_OK) != 0))
    input = {"OCLAlgo's " + file, text};
  try {
    program =
        core::Program(context, device, {{input}, options, {}}, own ? core::Signatures::no : core::Signatures::yes);
  } catch (const oclkit::BuildError &error) {
    std::cout << "Build log:\n" << error.log() << std::endl;
    throw;
  }
  return program;
}

std::unique_ptr<Session> open_session() { return std::make_unique<OpenSession>(core::choose_device()); }

std::unique_ptr<Session> open_session(const std::string &platform_part, const std::string &device_part) {
  core::DeviceRequest request;
  request.type = CL_DEVICE_TYPE_DEFAULT; // the first match, even of two empty texts
  request.platform_name = platform_part;
  request.device_name = device_part;
  return std::make_unique<OpenSession>(core::choose_device(request));
}

std::unique_ptr<Session> open_session(int platform_index, int device_index) {
  if (platform_index < 0 || device_index < 0)
    throw Error("the indices " + std::to_string(platform_index) + " and " + std::to_string(device_index) +
                    " must count from 0. " + core::device_listing(),
                platform_index < 0 ? CL_INVALID_PLATFORM : CL_INVALID_DEVICE);
  core::DeviceRequest request;
  request.platform_index = platform_index;
  request.device_index = device_index;
  return std::make_unique<OpenSession>(core::choose_device(request));
}

} // namespace oclalgo::detail

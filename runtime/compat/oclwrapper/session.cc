// Devices, programs and kernels.
#include "oclwrapper/session.h"
#include "arguments.hpp"
#include "devices/choose.hpp"
#include "launch/program.hpp"
#include "oclwrapper/report.h"
#include "process/files.hpp"
#include "programs/build.hpp"
#include "stored_binary.hpp"

#include <filesystem>

namespace oclkit_wrapper {
namespace {

cl_device_type type_named(std::string_view name) {
  if (name == "cpu") return CL_DEVICE_TYPE_CPU;
  if (name == "gpu") return CL_DEVICE_TYPE_GPU;
  return name == "acc" ? CL_DEVICE_TYPE_ACCELERATOR : CL_DEVICE_TYPE_ALL;
}

const core::DeviceInfo &choose(const core::DeviceRequest &request) {
  try {
    return core::choose_device(request);
  } catch (const Error &error) {
    std::string message = error.what();
    if (const auto listing = message.find(core::device_listing()); listing != std::string::npos && listing >= 2)
      message.replace(listing - 2, 2, "\n");
    if (error.code() == CL_DEVICE_NOT_FOUND && request.type != CL_DEVICE_TYPE_ALL && !core::devices_are_limited())
      message += std::string("\nTo run this program here, set OCLKIT_DEVICE=") + choose({}).type_name() +
                 ", or build it with another dev=";
    throw Error(message, error.code());
  }
}

/// With the whole path in the message, since old programs name files from the working directory.
std::string existing(const char *path, const char *what) {
  if (!path || !*path) throw Error(std::string("the name of the ") + what + " is empty");
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored) && !ignored)
    throw Error(std::string("there is no ") + what + " '" + path + "': looked for " +
                std::filesystem::absolute(path).string());
  return path;
}

class OpenSession final : public Session {
public:
  explicit OpenSession(const OclWrapperSettings &settings) : settings_(settings) {}

  Handles handles() const override {
    return {devices_.data(),
            static_cast<int>(devices_.size()),
            device_index_,
            platform_count_,
            queue_->device().platform_index,
            context(),
            queue_->get(),
            program_.get(),
            kernel_ ? kernel_->get() : nullptr};
  }

  bool driver_usable() const override { return core::driver_usable(); }

  void select(cl_device_type type, int platform, int device) override {
    guarded([&] {
      core::DeviceRequest request;
      const cl_device_type built_for = type_named(settings_.device_type);
      request.type = type ? type : built_for;
      const bool as_built = request.type == built_for;
      request.platform_index = platform < 0 && as_built ? settings_.platform : platform;
      request.device_index = device < 0 && as_built ? settings_.device : device;
      request.is_for_fpga = settings_.fpga && as_built;
      const core::DeviceRequest best = best_type(request);
      const core::DeviceInfo &chosen = choose(best);
      kernel_.reset();
      program_ = {};
      queue_ = std::make_unique<core::Queue>(chosen, CL_QUEUE_PROFILING_ENABLE);
      list_peers(request, chosen);
      if (settings_.verbose) std::cerr << "OclWrapper: device " + chosen.label() + "\n";
      if (settings_.platform_info) report_platform(chosen.platform);
      if (settings_.device_info) report_device(chosen.id);
    });
  }

  void build(const char *file, const char *options) override {
    guarded([&] {
      const core::Recipe recipe{{core::Input::file(existing(file, "kernel file"))}, options ? options : "", {}};
      program_ = core::Program(context(), queue_->device().id, recipe, core::Signatures::yes);
      file_ = file;
    });
  }

  void load_binary(const char *path) override {
    guarded([&] {
      const std::string file = core::read_file(existing(path, "device binary"));
      try {
        const std::string_view binary = unwrap_binary(file, queue_->device());
        program_ = core::Program(core::build_binary(context(), queue_->device().id, binary, path), path);
      } catch (const Error &error) {
        throw Error(std::string(path) + " is not a binary that storeBinary wrote for " + queue_->device().name + ": " +
                        error.what() + "\nBuild the kernel from its source, and store it again",
                    error.code());
      }
    });
  }

  void store_binary(cl_program program, const char *path) override {
    guarded([&] {
      adopt(program);
      if (!program_.is_plain())
        throw Error("storeBinary cannot keep " + file_ +
                    ", which needs more than the driver's binary; make a module with 'oclcc -shared', and give that to "
                    "loadKernel");
      core::write_file(path ? path : "",
                       wrap_binary(core::program_binary(program, queue_->device().id), queue_->device()));
    });
  }

  void load_kernel(cl_program program, const char *name) override {
    guarded([&] {
      adopt(program);
      const std::string wanted = name ? name : "";
      kernel_ = std::make_unique<KnownKernel>(program_.kernel(wanted), wanted, program_.signature(wanted));
    });
  }

  void load(const char *file, const char *kernel, const char *options) override {
    if (settings_.fpga && file)
      load_binary(std::filesystem::path(file).replace_extension(".aocx").c_str());
    else
      build(file, options);
    load_kernel(program_.get(), kernel);
  }

private:
  cl_context context() const { return queue_->context()->get(); }

  // An index counts devices of one type, so with no type of its own it counts those like the best.
  static core::DeviceRequest best_type(core::DeviceRequest request) {
    if (request.type == CL_DEVICE_TYPE_ALL && request.device_index >= 0 && request.platform_index < 0)
      request.type = type_named(choose({}).type_name());
    return request;
  }

  void list_peers(core::DeviceRequest request, const core::DeviceInfo &chosen) {
    request.device_index = -1;
    devices_.clear();
    std::vector<const core::DeviceInfo *> counted;
    if (core::devices_are_limited())
      counted = core::matching_devices(request);
    else
      for (const core::DeviceInfo &device : core::platforms()[chosen.platform_index].devices)
        counted.push_back(&device);
    for (const core::DeviceInfo *device : counted) {
      if (device->id == chosen.id) device_index_ = static_cast<int>(devices_.size());
      if (device->platform == chosen.platform && device->type_name() == std::string_view(chosen.type_name()))
        devices_.push_back(device->id);
    }
    platform_count_ = static_cast<int>(core::platforms().size());
  }

  // The user may have put a program of their own in place of ours.
  void adopt(cl_program program) {
    if (!program) throw Error("there is no program yet: give loadKernel a file", CL_INVALID_PROGRAM);
    if (program == program_.get()) return;
    program_ = core::Program(core::Handle<cl_program>::share(program));
  }

  const OclWrapperSettings &settings_;
  std::unique_ptr<core::Queue> queue_;
  std::vector<cl_device_id> devices_;
  int device_index_ = 0, platform_count_ = 0;
  core::Program program_;
  std::string file_;
  std::unique_ptr<KnownKernel> kernel_;
};

} // namespace

Session *open_session(const OclWrapperSettings &fallback, cl_device_type type, int platform, int device) {
  auto session = std::make_unique<OpenSession>(oclkit_wrapper_settings.configured ? oclkit_wrapper_settings : fallback);
  session->select(type, platform, device);
  return session.release();
}

int count_devices(int platform, cl_device_type type) {
  return guarded([&] {
    if (static_cast<std::size_t>(platform) >= core::platforms().size())
      throw Error("there is no platform " + std::to_string(platform) + "\n" + core::device_listing(),
                  CL_INVALID_PLATFORM);
    const auto &devices = core::platforms()[platform].devices;
    return static_cast<int>(std::count_if(devices.begin(), devices.end(), [&](auto &one) { return one.type & type; }));
  });
}

} // namespace oclkit_wrapper

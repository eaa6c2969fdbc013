#include "programs/build.hpp"

#include "devices/trace.hpp"
#include "process/settings.hpp"
#include "programs/cache.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>

namespace oclkit::core {
namespace {

void build(cl_program program, const std::vector<cl_device_id> &devices, const std::string &name,
           const std::string &options) {
  const UsingCompiler compiler;
  const cl_int status = clBuildProgram(program, devices.size(), devices.data(), options.c_str(), nullptr, nullptr);
  if (status == CL_SUCCESS) return;
  std::string log;
  for (cl_device_id device : devices) log += (log.empty() ? "" : "\n") + build_log(program, device);
  throw BuildError("cannot build " + name + " for " + describe(devices.front()).name +
                       (options.empty() ? "" : " with the options '" + options + "'") +
                       ": clBuildProgram failed with " + status_name(status) + " (" + std::to_string(status) + ")",
                   log, status, "clBuildProgram");
}

struct Unsaved {
  std::string key;
  cl_context context;
  cl_device_id device;
  Handle<cl_program> program;

  void save() const noexcept {
    try {
      if (const std::string binary = program_binary(program.get(), device); !binary.empty()) cache_store(key, {binary});
    } catch (const std::exception &error) {
      warn(std::string("a program was not cached: ") + error.what());
    }
  }
};

struct HeldBack {
  std::mutex mutex;
  std::vector<Unsaved> programs;
};

// PoCL compiles per work-group size at the first launch, so a binary saved earlier would lack that code.
void save_later(Unsaved program) {
  constexpr std::size_t most_held = 32;
  at_exit(ExitStep::save_binaries, [] { save_binaries(nullptr); });
  auto &held = immortal<HeldBack>();
  std::unique_lock lock(held.mutex);
  held.programs.push_back(std::move(program));
  if (held.programs.size() <= most_held) return;
  const Unsaved oldest = std::move(held.programs.front());
  held.programs.erase(held.programs.begin());
  lock.unlock();
  oldest.save();
}

Handle<cl_program> find_held(const std::string &key, cl_context context, cl_device_id device) {
  auto &held = immortal<HeldBack>();
  const std::lock_guard lock(held.mutex);
  for (const Unsaved &entry : held.programs)
    if (entry.key == key && entry.context == context && entry.device == device) return entry.program;
  return {};
}

bool skips_cache(const DeviceInfo &device, const DriverSource &source) {
  const std::string skipped = variable("OCLKIT_CACHE_SKIP");
  // A binary need not keep argument information, and Oclgrind's reports quote the source.
  return !source.self_contained || mentions(source.options, "-cl-kernel-arg-info") || device.quirks.is_simulator ||
         (!skipped.empty() && mentions(device.platform_name, skipped));
}

} // namespace

std::string binary_key(const DeviceInfo &device, const DriverSource &source) {
  return cache_key({"binary", device.platform_name, device.platform_version, device.name, device.version,
                    device.driver_version, device.extensions, variable("POCL_EXTRA_BUILD_FLAGS"), source.options,
                    ordering_prelude(device, source), source.text});
}

Handle<cl_program> build_source(cl_context context, const DeviceInfo &device, const DriverSource &source) {
  require_driver();
  if (skips_cache(device, source)) {
    log("cache skipped for " + source.name);
    return build_uncached(context, {device.id}, source);
  }
  const std::string key = binary_key(device, source);
  if (auto program = find_held(key, context, device.id)) return program;
  if (const auto entry = cache_load(key); entry && entry->size() == 1) {
    try {
      auto program = build_binary(context, device.id, entry->front(), source.name, source.options);
      log("cache hit for " + source.name);
      return program;
    } catch (const Error &error) {
      log(std::string("the driver rejected a cached binary: ") + error.what());
    }
  }
  log("cache miss for " + source.name);
  auto program = build_uncached(context, {device.id}, source);
  cache_binary(context, device, source, program);
  return program;
}

void cache_binary(cl_context context, const DeviceInfo &device, const DriverSource &source,
                  Handle<cl_program> program) {
  if (!cache_stores() || skips_cache(device, source)) return;
  // Asked for a binary, PoCL compiles every kernel, launched or not, once more for work-groups of any size. That takes
  // seconds for many kernels or a long one, and its own cache has those that were launched.
  constexpr std::size_t most_kernels = 4, most_bytes = 128 << 10;
  if (device.quirks.binaries_grow && variable("POCL_KERNEL_CACHE") != "0" &&
      (source.text.size() > most_bytes ||
       OCLKIT_QUERY(std::size_t, clGetProgramInfo, program.get(), CL_PROGRAM_NUM_KERNELS) > most_kernels))
    return log("leaving " + source.name + " to PoCL's own cache");
  Unsaved unsaved{binary_key(device, source), context, device.id, std::move(program)};
  if (device.quirks.binaries_grow && sees_exit_early())
    save_later(std::move(unsaved));
  else
    unsaved.save();
}

Handle<cl_program> build_uncached(cl_context context, const std::vector<cl_device_id> &devices,
                                  const DriverSource &source) {
  const TraceSpan span("build", source.name, source.text.size());
  const DeviceInfo &device = describe(devices.front());
  std::string given = ordering_prelude(device, source) + source.text;
  // A driver's own cache may go by the text alone, and miss a change to a header that it reads itself. PoCL's does not.
  if (!source.self_contained && !device.quirks.caches_by_headers)
    given += "\n// " + std::to_string(std::chrono::system_clock::now().time_since_epoch().count()) + "\n";
  const char *text = given.c_str();
  const std::size_t size = given.size();
  auto program = OCLKIT_CREATE(clCreateProgramWithSource, context, 1, &text, &size);
  build(program.get(), devices, source.name, source.options);
  return program;
}

Handle<cl_program> build_binary(cl_context context, cl_device_id device, std::string_view binary,
                                const std::string &name, const std::string &options) {
  const TraceSpan span("build", name + " (binary)", binary.size());
  const std::string terminated(binary); // NVIDIA reads PTX up to a NUL
  const auto *bytes = reinterpret_cast<const unsigned char *>(terminated.c_str());
  const std::size_t size = binary.size();
  auto program = OCLKIT_CREATE(clCreateProgramWithBinary, context, 1, &device, &size, &bytes, nullptr);
  build(program.get(), {device}, name, options);
  return program;
}

std::string program_binary(cl_program program, cl_device_id device) {
  require_driver();
  const auto count = OCLKIT_QUERY(cl_uint, clGetProgramInfo, program, CL_PROGRAM_NUM_DEVICES);
  const auto ask = [&](cl_program_info key, auto values) {
    check(clGetProgramInfo(program, key, count * sizeof values[0], values.data(), nullptr), "clGetProgramInfo");
    return values;
  };
  const auto devices = ask(CL_PROGRAM_DEVICES, std::vector<cl_device_id>(count));
  const auto sizes = ask(CL_PROGRAM_BINARY_SIZES, std::vector<std::size_t>(count));
  std::vector<std::string> binaries(count);
  std::vector<char *> places(count);
  for (cl_uint i = 0; i < count; ++i) places[i] = binaries[i].assign(sizes[i], '\0').data();
  ask(CL_PROGRAM_BINARIES, places);
  const std::size_t position = std::find(devices.begin(), devices.end(), device) - devices.begin();
  if (position == count) throw Error("the program was not built for this device", CL_INVALID_DEVICE);
  return binaries[position];
}

std::string build_log(cl_program program, cl_device_id device) {
  try {
    return with_users_lines(OCLKIT_QUERY_TEXT(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG),
                            OCLKIT_QUERY_TEXT(clGetProgramInfo, program, CL_PROGRAM_SOURCE));
  } catch (const Error &error) {
    return std::string("no build log: ") + error.what();
  }
}

void save_binaries(cl_context context) noexcept {
  std::vector<Unsaved> due;
  {
    auto &held = immortal<HeldBack>();
    const std::lock_guard lock(held.mutex);
    std::vector<Unsaved> kept;
    for (Unsaved &entry : held.programs)
      (!context || entry.context == context ? due : kept).push_back(std::move(entry));
    held.programs = std::move(kept);
  }
  for (const Unsaved &entry : due) entry.save();
}

} // namespace oclkit::core

#include "modules/images.hpp"

#include "modules/needs.hpp"
#include "process/settings.hpp"

#include <algorithm>

namespace oclkit::core {
namespace {

using format::Image;

bool processor_has([[maybe_unused]] const std::string &feature) {
#ifdef __x86_64__
#define OCLKIT_FEATURE(name)                                                                                           \
  if (feature == name) return __builtin_cpu_supports(name);
#define OCLKIT_FEATURES(a, b, c, d) OCLKIT_FEATURE(a) OCLKIT_FEATURE(b) OCLKIT_FEATURE(c) OCLKIT_FEATURE(d)
  __builtin_cpu_init();
  OCLKIT_FEATURES("mmx", "sse", "sse2", "sse3")
  OCLKIT_FEATURES("ssse3", "sse4.1", "sse4.2", "sse4a")
  OCLKIT_FEATURES("popcnt", "avx", "avx2", "fma")
  OCLKIT_FEATURES("fma4", "xop", "bmi", "bmi2")
  OCLKIT_FEATURES("aes", "pclmul", "gfni", "vpclmulqdq")
  OCLKIT_FEATURES("f16c", "lzcnt", "movbe", "adx")
  OCLKIT_FEATURES("sha", "vaes", "rdrnd", "rdseed")
  OCLKIT_FEATURES("avx512f", "avx512vl", "avx512bw", "avx512dq")
  OCLKIT_FEATURES("avx512cd", "avx512vbmi", "avx512vbmi2", "avx512ifma")
  OCLKIT_FEATURES("avx512vnni", "avx512bitalg", "avx512vpopcntdq", "avx512bf16")
  OCLKIT_FEATURES("avx512vp2intersect", "avxvnni", "amx-tile", "amx-int8")
#endif
  // -march= also lists features that only system code uses.
  return true;
}

bool processor_has_all(std::initializer_list<const char *> features) {
  for (const char *feature : features)
    if (!processor_has(feature)) return false;
  return true;
}

std::string capability_text(unsigned capability) {
  return std::to_string(capability / 10) + "." + std::to_string(capability % 10);
}

std::string ptx_obstacle(const DeviceInfo &device) {
  if (device.nvidia_capability == 0) return "the device is not a GPU on NVIDIA's driver";
  if (device.nvidia_capability < format::min_nvidia_capability)
    return "it needs compute capability " + capability_text(format::min_nvidia_capability) + ", and the device has " +
           capability_text(device.nvidia_capability);
  if (nvidia_driver(device) >= format::min_nvidia_driver) return {};
  return "it needs NVIDIA's driver " + std::to_string(format::min_nvidia_driver) + " or later, and this is " +
         device.driver_version;
}

} // namespace

unsigned nvidia_driver(const DeviceInfo &device) {
  return parse_count(device.driver_version.substr(0, device.driver_version.find('.'))).value_or(0);
}

const format::Variant &variant_on(const DeviceInfo &device, const format::Kernel &kernel, Image image) {
  const auto has = [&](const std::string &extension) { return device.has_extension(extension); };
  for (const format::Variant &branch : kernel.branches)
    if (branch.image == image && std::all_of(branch.when.begin(), branch.when.end(), has)) return branch;
  return kernel.variant(image);
}

unsigned processor_level() {
  if (!processor_has_all({"avx2", "fma", "bmi", "bmi2", "f16c", "lzcnt", "movbe"})) return OCLKIT_BASELINE;
  return processor_has_all({"avx512f", "avx512vl", "avx512bw", "avx512dq", "avx512cd"}) ? OCLKIT_AVX512 : OCLKIT_AVX2;
}

std::optional<Image> forced_image() {
  const std::string word = variable("OCLKIT_IMAGE");
  if (word.empty()) return std::nullopt;
  for (const Image image : format::all_images)
    if (word == image) return image;
  throw Error("OCLKIT_IMAGE is '" + word + "', but must be native, nvidia or portable");
}

std::string image_obstacle(const DeviceInfo &device, Image image) {
  if (image == Image("nvidia")) return ptx_obstacle(device);
  if (image != Image("native") || device.runs_machine_code()) return {};
  if (device.is_simulator()) return "the device is a simulator";
  if (!device.is_cpu()) return "the device is not a CPU";
  return device.native_kernels ? "the device does not share the host's memory" : "the driver has no native kernels";
}

std::string ImageChooser::obstacle(Image image) const {
  if (const auto forced = forced_image(); forced && *forced != image && !module.plain_opencl)
    return std::string("OCLKIT_IMAGE is ") + *forced;
  if (std::string reason = image_obstacle(device, image); !reason.empty() || image != Image("native")) return reason;
  return module.machine_code_problem();
}

std::string ImageChooser::obstacle(const format::Kernel &kernel, Image image) const {
  if (std::string reason = obstacle(image); !reason.empty()) return reason;
  const format::Variant &variant = variant_on(device, kernel, image);
  if (!variant.lost.empty()) return variant.lost;
  if (image == Image("native") && variant.symbol.empty() && needs_cl_kernel) return "this interface needs a cl_kernel";
  if (image == Image("native") && !variant.symbol.empty() && !device.calls_machine_code())
    return "kernels on this driver (" + device.driver_version + ") are not known to be able to call machine code";
  if (image == Image("portable")) return unmet_need(device, variant);
  for (const std::string &need : variant.needs)
    if (image == Image("native") && !processor_has(need)) return "the device lacks " + need;
  if (image != Image("nvidia")) return {};
  const unsigned least = module.manifest().programs[variant.slot].min_capability;
  if (device.nvidia_capability >= least) return {};
  return "it needs compute capability " + capability_text(least) + ", and the device has " +
         capability_text(device.nvidia_capability);
}

// The first image that runs all of the group's kernels, or else the most of them.
Image ImageChooser::image_of_group(std::uint32_t group) const {
  Image best = Image("portable");
  int most = -1;
  for (const Image image : format::all_images) {
    if (!obstacle(image).empty()) continue;
    int fitting = 0;
    for (const format::Kernel &kernel : module.manifest().kernels)
      if (kernel.group == group && obstacle(kernel, image).empty()) fitting += 2;
    for (const format::Export &variable : module.manifest().exports)
      if (variable.group == group && variable.places.count(image)) fitting |= 1;
    if (fitting <= most) continue;
    best = image;
    most = fitting;
  }
  return best;
}

template <class Obstacle>
Image ImageChooser::first_fit(const std::string &subject, std::uint32_t group, Obstacle own) const {
  std::string reasons;
  for (const Image image : format::all_images) {
    std::string reason = own(image);
    if (reason.empty() && group != 0 && image_of_group(group) != image)
      reason = std::string("it shares variables with kernels that use the ") + image_of_group(group) + " image";
    if (reason.empty()) return image;
    reasons += std::string("\n  ") + image + ": " + reason;
  }
  throw Error(subject + " has no image for " + device.name + ":" + reasons, CL_INVALID_BINARY);
}

Image ImageChooser::choose(const format::Kernel &kernel) const {
  return first_fit("kernel '" + kernel.name + "'", kernel.group, [&](Image image) { return obstacle(kernel, image); });
}

Image ImageChooser::choose(const format::Export &variable) const {
  return first_fit("variable '" + variable.name + "'", variable.group, [&](Image image) {
    const std::string reason = obstacle(image);
    return reason.empty() && !variable.places.count(image) ? "the module was built without it" : reason;
  });
}

} // namespace oclkit::core

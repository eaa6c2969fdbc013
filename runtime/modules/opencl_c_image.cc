// The image that is OpenCL C. Any device compiles it, but not all give it what C promises.
#include "format/needs.hpp"
#include "modules/image_kinds.hpp"
#include "process/settings.hpp"

#include <algorithm>
#include <optional>

namespace oclkit::core {
namespace {

/// The options that select a branch of the image's fence; nothing if none suits the device.
std::optional<std::string> fence_options(const DeviceInfo &device) {
  if (device.quirks.mem_fence_orders_device) return "";
  if (device.quirks.fences_need_builtin) return " -DOCLKIT_FENCE_BY_BUILTIN";
  const auto has = [&](cl_device_info key, cl_bitfield wanted) {
    cl_bitfield bits = 0;
    return clGetDeviceInfo(device.id, key, sizeof bits, &bits, nullptr) == CL_SUCCESS && (bits & wanted) == wanted;
  };
  // The headers of OpenCL 1.2 lack these.
  constexpr cl_device_info memory_capabilities = 0x1063, fence_capabilities = 0x1064;
  constexpr cl_bitfield order_seq_cst = 1 << 2, scope_device = 1 << 5;
  if (mentions(device.version, "OpenCL 3.") && has(memory_capabilities, scope_device) &&
      has(fence_capabilities, order_seq_cst | scope_device))
    return " -cl-std=CL3.0";
  if (mentions(OCLKIT_QUERY_TEXT(clGetDeviceInfo, device.id, CL_DEVICE_OPENCL_C_VERSION), "OpenCL C 2."))
    return " -cl-std=CL2.0";
  return std::nullopt;
}

bool allows_flushing() {
  const std::string word = variable("OCLKIT_DENORMALS");
  if (word.empty() || word == "keep" || word == "flush") return word == "flush";
  throw Error("OCLKIT_DENORMALS is '" + word + "', but must be keep or flush");
}

bool keeps_denormals(const DeviceInfo &device) {
  return (OCLKIT_QUERY(cl_device_fp_config, clGetDeviceInfo, device.id, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_DENORM) !=
         0;
}

class OpenclCImage : public ImageKind {
  std::string obstacle(const DeviceInfo &) const override { return {}; }

  std::string summary(const DeviceInfo &device) const override {
    return "the driver compiles OpenCL C, since " + image_kinds().front()->obstacle(device);
  }

  std::string unmet_need(const DeviceInfo &device, const format::Module &,
                         const format::Variant &variant) const override {
    for (std::size_t i = 0; i < variant.needs.size(); ++i) {
      const std::string &need = variant.needs[i];
      const bool has_reason = i < variant.need_reasons.size() && !variant.need_reasons[i].empty();
      const std::string lack = "the device lacks " + need + (has_reason ? ": " + variant.need_reasons[i] : "");
      if (need == format::needs_memory_order) {
        if (!fence_options(device))
          return lack +
                 ", so it cannot order memory between work-groups, as malloc does and as C's atomics do by "
                 "default; use memory_order_relaxed if no other data depends on the atomic, or a device with the "
                 "atomics of OpenCL C 2.0";
      } else if (need == format::needs_denormals) {
        if (!allows_flushing() && !keeps_denormals(device))
          return lack + ", and the device would flush numbers below 1.2e-38 to zero; accept that with "
                        "OCLKIT_DENORMALS=flush, or build with -ffp-contract=fast or -ffast-math";
      } else if (!device.has_extension(need)) {
        return lack;
      }
    }
    return {};
  }

  /// These make the program's fences order memory across the device.
  std::string options(const DeviceInfo &device, const format::Module &manifest, std::uint32_t slot) const override {
    for (const format::Kernel &kernel : manifest.kernels)
      if (const format::Variant &variant = variant_on(device, kernel, name);
          variant.lost.empty() && variant.slot == slot &&
          std::count(variant.needs.begin(), variant.needs.end(), format::needs_memory_order) != 0)
        return fence_options(device).value_or("");
    return {};
  }
};

} // namespace

ImageKind *opencl_c_image() { return new OpenclCImage; }

} // namespace oclkit::core

// The image that is PTX, with cubins, for NVIDIA's driver.
#include "modules/image_kinds.hpp"
#include "process/settings.hpp"
#include "programs/build.hpp"

namespace oclkit::core {
namespace {

class PtxImage : public ImageKind {
  /// Its major version; 0 if that cannot be read.
  static unsigned driver_of(const DeviceInfo &device) {
    return parse_count(device.driver_version.substr(0, device.driver_version.find('.'))).value_or(0);
  }

  static std::string lacks_capability(const DeviceInfo &device, unsigned least) {
    const auto text = [](unsigned number) { return std::to_string(number / 10) + "." + std::to_string(number % 10); };
    if (device.compute_capability >= least) return {};
    return "it needs compute capability " + text(least) + ", and the device has " + text(device.compute_capability);
  }

  std::string obstacle(const DeviceInfo &device) const override {
    if (device.compute_capability == 0) return "the device is not a GPU on NVIDIA's driver";
    const std::string lack = lacks_capability(device, format::min_nvidia_capability);
    if (!lack.empty() || driver_of(device) >= format::min_nvidia_driver) return lack;
    return "it needs NVIDIA's driver " + std::to_string(format::min_nvidia_driver) + " or later, and this is " +
           device.driver_version;
  }

  std::string unmet_need(const DeviceInfo &device, const format::Module &module,
                         const format::Variant &variant) const override {
    return lacks_capability(device, module.programs.at(variant.slot).min_capability);
  }

  std::string summary(const DeviceInfo &) const override {
    return "the driver takes PTX; a module that was built without a CUDA SDK uses " + source_image();
  }

  Handle<cl_program> build(cl_context context, const DeviceInfo &device, const LoadedModule &module,
                           std::uint32_t slot) const override {
    const format::Program &program = module.manifest().programs[slot];
    const format::Cubin *best = nullptr;
    for (const format::Cubin &cubin : program.cubins)
      if (cubin.capability / 10 == device.compute_capability / 10 && cubin.capability <= device.compute_capability &&
          driver_of(device) >= cubin.min_driver && (!best || cubin.capability > best->capability))
        best = &cubin;
    log(module.origin() + (best ? ": cubin for sm_" + std::to_string(best->capability) : ": PTX"));
    return build_binary(context, device.id, module.blob(best ? best->blob : program.blob), module.origin(),
                        program.options);
  }
};

} // namespace

ImageKind *ptx_image() { return new PtxImage; }

} // namespace oclkit::core

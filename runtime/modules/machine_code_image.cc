// The image that is machine code for the host. Its programs are wrappers: OpenCL C that calls that code.
#include "modules/image_kinds.hpp"
#include "modules/processor.hpp"

namespace oclkit::core {
namespace {

class MachineCodeImage : public ImageKind {
  std::string obstacle(const DeviceInfo &device) const override {
    if (device.runs_machine_code()) return {};
    if (device.quirks.is_simulator) return "the device is a simulator";
    if (!device.is_cpu()) return "the device is not a CPU";
    return device.native_kernels ? "the device does not share the host's memory" : "the driver has no native kernels";
  }

  std::string unmet_need(const DeviceInfo &device, const format::Module &,
                         const format::Variant &variant) const override {
    if (!variant.symbol.empty() && !device.calls_machine_code())
      return "kernels on this driver (" + device.driver_version + ") are not known to be able to call machine code";
    for (const std::string &need : variant.needs)
      if (!processor_has(need)) return "the device lacks " + need;
    return {};
  }

  std::string summary(const DeviceInfo &) const override {
#ifdef __aarch64__
    const char *const levels[] = {"baseline", "NEON"};
#else
    const char *const levels[] = {"baseline", "AVX2", "AVX-512"};
#endif
    return std::string("a CPU that shares the host's memory runs machine code, here ") + levels[processor_level()];
  }

  bool is_machine_code() const override { return true; }

  std::string options(const DeviceInfo &device, const format::Module &, std::uint32_t) const override {
    return device.quirks.calls_need_assembly ? " -DOCLKIT_CALL_BY_ASSEMBLY" : "";
  }

  std::string preamble(const DeviceInfo &device) const override {
    if (!device.quirks.assembly_needs_function) return {};
    return "static __attribute__((noinline)) void oclkit_call(ulong, __private ulong *); ";
  }
};

} // namespace

ImageKind *machine_code_image() { return new MachineCodeImage; }

} // namespace oclkit::core

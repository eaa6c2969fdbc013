#include "modules/demands.hpp"

#include "modules/image_kinds.hpp"
#include "process/settings.hpp"
#include "programs/build.hpp"
#include "programs/cache.hpp"

namespace oclkit::core {
namespace {

/// A module record in which each kernel has only its name and this device's variant.
std::string measure_kernels(const DeviceInfo &device, const DriverSource &source) {
  format::Module measured;
  try {
    const std::string output = compile_source(source, {"-w", "--images=" + source_image()});
    const auto module = LoadedModule::from_file(output, source.name);
    for (const format::Kernel &kernel : module->manifest().kernels) {
      format::Kernel &copy = measured.kernels.emplace_back();
      copy.name = kernel.name;
      format::Variant &variant = copy.variants.emplace_back(variant_on(device, kernel, source_image()));
      variant.footprint = -1;
      variant.lost = "it has only been measured";
    }
  } catch (const BuildError &error) {
    log("the memory that the kernels of " + source.name + " take is not known: " + error.what());
  }
  return format::write_module(measured, {});
}

} // namespace

std::map<std::string, format::Variant> measure_demands(const DeviceInfo &device, DriverSource &source) {
  if (!device.quirks.hides_memory_use) return {};
  const std::string key = cache_key({"demands", binary_key(device, source)});
  std::string record;
  try {
    record = cached_for(source, key, [&] { return measure_kernels(device, source); });
  } catch (const Error &error) {
    log("oclcc cannot measure the kernels of " + source.name + ": " + error.what());
    return {};
  }
  std::map<std::string, format::Variant> kernels;
  for (const format::Kernel &kernel : format::read_module(format::read_record(record)).kernels) {
    const format::Variant &variant = kernels[kernel.name] = kernel.variant(source_image());
    if (variant.order_free) source.order_free.insert(kernel.name);
  }
  source.is_all_order_free = !kernels.empty() && source.order_free.size() == kernels.size();
  return kernels;
}

} // namespace oclkit::core

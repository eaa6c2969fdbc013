#include "modules/demands.hpp"

#include "modules/images.hpp"
#include "process/settings.hpp"
#include "programs/build.hpp"
#include "programs/cache.hpp"

namespace oclkit::core {
namespace {

/// A module record in which each kernel has only its name and this device's variant.
std::string measure_kernels(const DeviceInfo &device, const DriverSource &source) {
  format::Module measured;
  try {
    const auto module = LoadedModule::from_file(compile_source(source, {"-w", "--images=portable"}), source.name);
    for (const format::Kernel &kernel : module->manifest().kernels) {
      const format::Variant &variant = variant_on(device, kernel, format::Image("portable"));
      format::Kernel &copy = measured.kernels.emplace_back();
      copy.name = kernel.name;
      for (const format::Image image : format::all_images) {
        copy.variants.push_back(variant);
        copy.variants.back().image = image;
        copy.variants.back().footprint = -1;
        copy.variants.back().lost = "it has only been measured";
      }
    }
  } catch (const BuildError &error) {
    log("the memory that the kernels of " + source.name + " take is not known: " + error.what());
  }
  return format::write_module(measured, {});
}

} // namespace

std::map<std::string, format::Variant> measure_demands(const DeviceInfo &device, DriverSource &source) {
  if (!device.is_pocl() || !device.runs_machine_code()) return {};
  const std::string key = cache_key({"demands", binary_key(device, source)});
  std::string record;
  try {
    record = cached_for(source, key, [&] { return measure_kernels(device, source); });
  } catch (const Error &error) {
    log("oclcc cannot measure the kernels of " + source.name + ": " + error.what());
    return {};
  }
  std::map<std::string, format::Variant> kernels;
  for (const format::Kernel &kernel : format::read_module(format::read_record(record)).kernels)
    kernels[kernel.name] = kernel.variants.front();
  for (const auto &[name, variant] : kernels)
    if (variant.order_free) source.order_free.insert(name);
  source.is_all_order_free = !kernels.empty() && source.order_free.size() == kernels.size();
  return kernels;
}

} // namespace oclkit::core

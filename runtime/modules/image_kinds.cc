#include "modules/image_kinds.hpp"

#include "programs/build.hpp"

#include <algorithm>

namespace oclkit::core {

const std::vector<const ImageKind *> &image_kinds() {
  static const auto *const kinds = [] {
    auto *list = new std::vector<const ImageKind *>;
    for (const auto &[name, kind] : {
             std::pair{"native", machine_code_image()},
             std::pair{"nvidia", ptx_image()},
             std::pair{"portable", opencl_c_image()},
         }) {
      kind->name = name;
      list->push_back(kind);
    }
    return list;
  }();
  return *kinds;
}

const ImageKind *find_image_kind(std::string_view name) {
  for (const ImageKind *kind : image_kinds())
    if (kind->name == name) return kind;
  return nullptr;
}

const std::string &source_image() { return image_kinds().back()->name; }

const format::Variant &variant_on(const DeviceInfo &device, const format::Kernel &kernel, std::string_view image) {
  const auto has = [&](const std::string &extension) { return device.has_extension(extension); };
  for (const format::Variant &branch : kernel.branches)
    if (branch.image == image && std::all_of(branch.when.begin(), branch.when.end(), has)) return branch;
  return kernel.variant(image);
}

Handle<cl_program> ImageKind::build(cl_context context, const DeviceInfo &device, const LoadedModule &module,
                                    std::uint32_t slot) const {
  const format::Program &program = module.manifest().programs[slot];
  DriverSource source{module.origin(), preamble(device).append(module.blob(program.blob)), program.options,
                      module.self_contained};
  // An entry from C or Fortran keeps its accesses in order by itself.
  source.is_all_order_free = true;
  for (const format::Kernel &kernel : module.manifest().kernels) {
    const format::Variant &variant = variant_on(device, kernel, name);
    if (kernel.language != format::Language::opencl || !variant.lost.empty() || variant.slot != slot) continue;
    if (variant.order_free) source.order_free.insert(kernel.name);
    source.is_all_order_free &= variant.order_free;
  }
  if (program.exact_division && device.exact_division) source.options += " -cl-fp32-correctly-rounded-divide-sqrt";
  source.options += options(device, module.manifest(), slot);
  if (!module.plain_opencl && device.quirks.optimiser_outruns_interpreter) source.options += " -cl-opt-disable";
  // oclcc has given the warnings that are the user's business, and PoCL prints a count of the rest.
  if (!module.plain_opencl) source.options += " -w";
  return build_source(context, device, source);
}

} // namespace oclkit::core

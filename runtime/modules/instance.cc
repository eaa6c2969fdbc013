#include "modules/instance.hpp"

#include "modules/limits.hpp"
#include "process/settings.hpp"

namespace oclkit::core {

Instance::Instance(std::shared_ptr<LoadedModule> module, std::shared_ptr<Context> context, bool needs_cl_kernel)
    : module_(std::move(module)), context_(std::move(context)), images_{*module_, context_->device(), needs_cl_kernel},
      programs_(module_->manifest().programs.size()) {}

const format::Variant &Instance::variant_of(const format::Kernel &kernel) const {
  const std::string &image = images_.choose(kernel).name;
  log("kernel " + kernel.name + ": " + image + " image on " + context_->device().name);
  return variant_on(context_->device(), kernel, image);
}

cl_program Instance::program(std::uint32_t slot) {
  Handle<cl_program> &built = programs_[slot];
  if (built) return built.get();
  const ImageKind *kind = find_image_kind(module_->manifest().programs[slot].image);
  if (!kind) throw Error(module_->origin() + ": damaged manifest: a program is in the wrong image", CL_INVALID_BINARY);
  return (built = kind->build(context_->get(), context_->device(), *module_, slot)).get();
}

Handle<cl_kernel> Instance::create_kernel(std::uint32_t slot, const std::string &symbol) {
  cl_int status = CL_SUCCESS;
  Handle<cl_kernel> kernel(clCreateKernel(program(slot), symbol.c_str(), &status));
  check(status, "clCreateKernel", symbol);
  return kernel;
}

Handle<cl_kernel> Instance::create_kernel(const format::Kernel &kernel, const format::Variant &variant,
                                          const std::string &symbol) {
  const DeviceInfo &device = context_->device();
  check_private_memory(kernel.name, variant, device, 1);
  Handle<cl_kernel> created;
  try {
    created = create_kernel(variant.slot, symbol);
  } catch (const Error &) {
    blame_limits(kernel.name, variant, device);
  }
  check_local_memory(kernel.name, variant, device, created.get());
  return created;
}

const std::shared_ptr<StateBuffer> &Instance::state(const format::Image &image, std::uint32_t slot) {
  std::shared_ptr<StateBuffer> &buffer = states_[image];
  if (buffer) return buffer;
  const format::Module &manifest = module_->manifest();

  // Any program can initialise it. Prefer the caller's, and else one that this device is known to accept.
  const auto initialises = [&](std::uint32_t at) {
    return at != no_slot && manifest.programs[at].image == image && !manifest.programs[at].init_symbol.empty();
  };
  for (const bool any : {false, true})
    for (const format::Kernel &kernel : manifest.kernels)
      if (const format::Variant &variant = variant_on(context_->device(), kernel, image);
          !initialises(slot) && variant.lost.empty() &&
          (any || (find_image_kind(image)->unmet_need(context_->device(), manifest, variant).empty() &&
                   !format::may_exceed_limits(variant))) &&
          initialises(variant.slot))
        slot = variant.slot;
  Handle<cl_kernel> initialiser;
  if (initialises(slot)) initialiser = create_kernel(slot, manifest.programs[slot].init_symbol);

  for (const format::State &layout : manifest.states)
    if (layout.image == image)
      return buffer = std::make_shared<StateBuffer>(*context_, layout, module_->blob(layout.blob), initialiser.get());
  throw Error(module_->origin() + ": damaged manifest: an image has no state buffer", CL_INVALID_BINARY);
}

} // namespace oclkit::core

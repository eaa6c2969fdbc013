#include "modules/instance.hpp"

#include "launch/limits.hpp"
#include "modules/needs.hpp"
#include "process/settings.hpp"
#include "programs/build.hpp"

namespace oclkit::core {
namespace {

/// An entry from C or Fortran keeps its own order.
void note_order(DriverSource &source, const format::Module &module, const DeviceInfo &device, std::uint32_t slot) {
  source.is_all_order_free = true;
  for (const format::Kernel &kernel : module.kernels) {
    const format::Variant &variant = variant_on(device, kernel, module.programs[slot].image);
    if (kernel.language != format::Language::opencl || !variant.lost.empty() || variant.slot != slot) continue;
    if (variant.order_free) source.order_free.insert(kernel.name);
    source.is_all_order_free &= variant.order_free;
  }
}

} // namespace

Instance::Instance(std::shared_ptr<LoadedModule> module, std::shared_ptr<Context> context, bool needs_cl_kernel)
    : module_(std::move(module)), context_(std::move(context)), images_{*module_, context_->device(), needs_cl_kernel},
      programs_(module_->manifest().programs.size()) {}

const format::Variant &Instance::variant_of(const format::Kernel &kernel) const {
  const format::Image image = images_.choose(kernel);
  log("kernel " + kernel.name + ": " + image + " image on " + context_->device().name);
  return variant_on(context_->device(), kernel, image);
}

Handle<cl_program> Instance::build_nvidia(const format::Program &program) const {
  const DeviceInfo &device = context_->device();
  const format::Cubin *best = nullptr;
  for (const format::Cubin &cubin : program.cubins)
    if (cubin.capability / 10 == device.nvidia_capability / 10 && cubin.capability <= device.nvidia_capability &&
        nvidia_driver(device) >= cubin.min_driver && (!best || cubin.capability > best->capability))
      best = &cubin;
  log(module_->origin() + (best ? ": cubin for sm_" + std::to_string(best->capability) : ": PTX"));
  return build_binary(context_->get(), device.id, module_->blob(best ? best->blob : program.blob), module_->origin(),
                      program.options);
}

cl_program Instance::program(std::uint32_t slot) {
  Handle<cl_program> &built = programs_[slot];
  if (built) return built.get();
  const format::Program &program = module_->manifest().programs[slot];
  if (program.image == format::Image("nvidia")) return (built = build_nvidia(program)).get();

  DriverSource source{module_->origin(), std::string(module_->blob(program.blob)), program.options,
                      module_->self_contained};
  note_order(source, module_->manifest(), context_->device(), slot);
  if (program.exact_division && context_->device().exact_division)
    source.options += " -cl-fp32-correctly-rounded-divide-sqrt";
  if (program.image == format::Image("native") && context_->device().is_pocl())
    source.options += " -DOCLKIT_CALL_BY_ASSEMBLY";
  source.options += memory_order_options(context_->device(), module_->manifest(), slot);
  // Oclgrind's optimiser makes intrinsics, such as llvm.fshl, that its interpreter lacks.
  if (!module_->plain_opencl && context_->device().is_simulator()) source.options += " -cl-opt-disable";
  // oclcc has given the warnings that are the user's business, and PoCL prints a count of the rest.
  if (!module_->plain_opencl) source.options += " -w";
  return (built = build_source(context_->get(), context_->device(), source)).get();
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

const std::shared_ptr<StateBuffer> &Instance::state(format::Image image, std::uint32_t slot) {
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
          (any || (unmet_need(context_->device(), variant).empty() && !format::may_exceed_limits(variant))) &&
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

#include "launch/program.hpp"

#include "launch/exposed_kernels.hpp"
#include "modules/compile.hpp"
#include "modules/demands.hpp"
#include "process/files.hpp"
#include "process/settings.hpp"
#include "programs/build.hpp"

#include <algorithm>

namespace oclkit::core {

Program::Program(cl_context context, cl_device_id device, const Recipe &recipe, Signatures signatures) {
  if (is_plain_opencl(recipe)) {
    try {
      build_plain(context, device, recipe, signatures);
      return;
    } catch (const BuildError &) {
      module_ = split_at_limits(describe(device), recipe, true);
    }
  }
  const auto shared_context = Context::adopt(context, device);
  try {
    if (!module_) module_ = compile_module(shared_context->device(), recipe, true);
  } catch (const Error &) {
    if (try_as_opencl(context, device, recipe, signatures)) return;
    throw;
  }
  instance_ = std::make_shared<Instance>(module_, shared_context, true);
  for (const format::Kernel &kernel : module_->manifest().kernels) {
    std::uint32_t slot = 0;
    try {
      const format::Variant &variant =
          variant_on(shared_context->device(), kernel, instance_->images().choose(kernel).name);
      if (format::may_exceed_limits(variant)) instance_->create_kernel(kernel, variant, variant.symbol);
      slot = variant.slot;
    } catch (const Error &) {
      if (&kernel == &module_->manifest().kernels.back()) throw;
      continue;
    }
    program_ = Handle<cl_program>::share(instance_->program(slot));
    return;
  }
  throw BuildError(module_->origin() + " has no kernel; mark a C function with OCL_KERNEL", "", CL_INVALID_PROGRAM);
}

void Program::build_plain(cl_context context, cl_device_id device, const Recipe &recipe, Signatures signatures) {
  DriverSource source = resolve_includes(recipe.inputs, recipe.options);
  name_ = source.name;
  try {
    // This leaves its program in the cache.
    if (signatures == Signatures::yes) module_ = opencl_module(*Context::adopt(context, device), recipe);
  } catch (const Error &error) {
    log("the driver alone will check the arguments of " + name_ + ": " + error.what());
  }
  const auto demands = measure_demands(describe(device), source);
  program_ = build_source(context, describe(device), source);
  if (std::none_of(demands.begin(), demands.end(), [](const auto &kernel) { return takes_much_memory(kernel.second); }))
    return;
  const auto shared_context = Context::adopt(context, device);
  checked_ =
      std::make_shared<Instance>(module_ ? module_ : opencl_module(*shared_context, recipe), shared_context, true);
}

// Old programs may keep OpenCL C in a file called .c.
bool Program::try_as_opencl(cl_context context, cl_device_id device, const Recipe &recipe, Signatures signatures) {
  if (recipe.inputs.size() != 1 || std::filesystem::path(recipe.inputs[0].name).extension() != ".c") return false;
  try {
    build_plain(context, device, recipe, signatures);
    return OCLKIT_QUERY(std::size_t, clGetProgramInfo, get(), CL_PROGRAM_NUM_KERNELS) != 0;
  } catch (const BuildError &) {
    return false;
  }
}

Program::Program(Handle<cl_program> program, std::string name) : name_(std::move(name)), program_(std::move(program)) {}

Handle<cl_kernel> Program::kernel(const std::string &name) const {
  require_driver();
  if (instance_) return ExposedKernel::create(instance_, module_->manifest().kernels[module_->find_kernel(name)]);
  if (checked_)
    return ExposedKernel::create(checked_,
                                 checked_->module()->manifest().kernels[checked_->module()->find_kernel(name)]);
  try {
    return OCLKIT_CREATE(clCreateKernel, get(), name.c_str());
  } catch (const Error &error) {
    if (error.code() != CL_INVALID_KERNEL_NAME) throw;
    throw Error(name_ + " has no kernel '" + name +
                    "'; it has: " + OCLKIT_QUERY_TEXT(clGetProgramInfo, get(), CL_PROGRAM_KERNEL_NAMES),
                error.code(), error.call());
  }
}

} // namespace oclkit::core

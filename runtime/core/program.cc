#include "core/program.hpp"

#include "core/build.hpp"
#include "core/launch/exposed_kernels.hpp"
#include "core/modules/compile.hpp"

namespace oclkit::core {

Program::Program(cl_context context, cl_device_id device, const Recipe &recipe) {
  if (is_plain_opencl(recipe)) {
    const DriverSource source = resolve_includes(recipe.inputs, recipe.options);
    name_ = source.name;
    program_ = build_source(context, describe(device), source);
    return;
  }
  const auto shared_context = Context::adopt(context, device);
  const auto module = compile_module(shared_context->device(), recipe, true);
  instance_ = std::make_shared<Instance>(module, shared_context, true);
  for (const format::Kernel &kernel : module->manifest().kernels) {
    format::Image image{};
    try {
      image = instance_->images().choose(kernel);
    } catch (const Error &) {
      if (&kernel == &module->manifest().kernels.back()) throw;
      continue;
    }
    program_ = Handle<cl_program>::share(instance_->program(kernel.variant(image).slot));
    return;
  }
  throw BuildError(module->origin() + " has no kernel; mark a C function with OCL_KERNEL", "", CL_INVALID_PROGRAM);
}

Program::Program(Handle<cl_program> program, std::string name) : name_(std::move(name)), program_(std::move(program)) {}

Handle<cl_kernel> Program::kernel(const std::string &name) const {
  require_driver();
  if (instance_) {
    const LoadedModule &module = *instance_->module();
    return ExposedKernel::create(instance_, module.manifest().kernels[module.find_kernel(name)]);
  }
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

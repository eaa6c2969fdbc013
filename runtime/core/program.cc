#include "core/program.hpp"

#include "core/build.hpp"

namespace oclkit::core {

Program::Program(cl_context context, cl_device_id device, const Recipe &recipe) {
  const DriverSource source = resolve_includes(recipe.inputs, recipe.options);
  name_ = source.name;
  program_ = build_source(context, describe(device), source);
}

Program::Program(Handle<cl_program> program, std::string name) : name_(std::move(name)), program_(std::move(program)) {}

Handle<cl_kernel> Program::kernel(const std::string &name) const {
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

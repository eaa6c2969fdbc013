#include "launch/exposed_arguments.hpp"

#include "format/element.hpp"

#include <cstring>

namespace oclkit::core {

std::size_t skew_of(cl_mem memory) {
  // For a sub-buffer, this includes its offset.
  const auto *host = OCLKIT_QUERY(const char *, clGetMemObjectInfo, memory, CL_MEM_HOST_PTR);
  if (reinterpret_cast<std::uintptr_t>(host) % max_alignment == 0) return 0;
  cl_context context = OCLKIT_QUERY(cl_context, clGetMemObjectInfo, memory, CL_MEM_CONTEXT);
  std::vector<cl_device_id> devices(OCLKIT_QUERY(cl_uint, clGetContextInfo, context, CL_CONTEXT_NUM_DEVICES));
  check(clGetContextInfo(context, CL_CONTEXT_DEVICES, devices.size() * sizeof(cl_device_id), devices.data(), nullptr),
        "clGetContextInfo");
  DeviceInfo device;
  device.type = OCLKIT_QUERY(cl_device_type, clGetDeviceInfo, devices.at(0), CL_DEVICE_TYPE);
  device.unified_memory = OCLKIT_QUERY(cl_bool, clGetDeviceInfo, devices.at(0), CL_DEVICE_HOST_UNIFIED_MEMORY);
  return skew_of(device, host, 0);
}

ExposedArguments::ExposedArguments(const format::Kernel &kernel, const format::Variant &variant)
    : kernel_(kernel), arguments_(kernel.parameters.size() - kernel.index_count()), values_(arguments_.size()),
      extents_(kernel), bounds_(kernel, variant) {
  for (std::size_t i = 0; i < arguments_.size(); ++i) {
    arguments_[i].parameter = &kernel.parameters[kernel.index_count() + i];
    arguments_[i].element = format::as_element(arguments_[i].parameter->type);
    arguments_[i].bytes = BoundsCheck::unknown_size;
  }
}

void ExposedArguments::note(cl_uint index, std::size_t size, const void *value) {
  BoundArgument &argument = arguments_[index];
  if (argument.parameter->role == format::Role::value && value) {
    argument.data = values_[index].assign(static_cast<const char *>(value), size).data();
    argument.bytes = size;
  } else if ((argument.parameter->role == format::Role::buffer || argument.parameter->is_reduction()) &&
             size == sizeof(cl_mem)) {
    cl_mem memory = nullptr;
    if (value) std::memcpy(&memory, value, size);
    argument.bytes = memory ? OCLKIT_QUERY(std::size_t, clGetMemObjectInfo, memory, CL_MEM_SIZE) : 0;
    argument.skew = memory ? skew_of(memory) : 0;
  }
}

void ExposedArguments::prepare(cl_kernel handle, const IndexSpace &space) {
  const auto fail = [&](std::size_t index, const std::string &problem) {
    const format::Parameter &parameter = *arguments_[index].parameter;
    throw Error(kernel_.name + ": argument " + std::to_string(index) + " '" + parameter.name + "' is '" +
                    parameter.spelling + "', but " + problem,
                CL_INVALID_ARG_VALUE);
  };
  for (std::size_t i = 0; i < arguments_.size(); ++i) {
    const BoundArgument &argument = arguments_[i];
    if (const std::string problem = misalignment(*argument.parameter, argument.skew); !problem.empty())
      fail(i, problem);
    if (argument.parameter->is_reduction() && argument.bytes < argument.parameter->count * argument.element.size)
      fail(i, wrong_reduction_size(argument, argument.bytes));
  }
  if (const auto problem = extents_.find(arguments_)) fail(problem->argument, problem->text);
  if (const auto problem = bounds_.find(space, arguments_)) fail(problem->argument, problem->text);
  races_.check(space, arguments_);
  set_sizes(handle, true);
}

void ExposedArguments::set_sizes(cl_kernel handle, bool known) const {
  if (!kernel_.takes_sizes) return;
  cl_uint index = arguments_.size();
  for (const BoundArgument &argument : arguments_) {
    if (argument.parameter->role != format::Role::buffer) continue;
    const cl_ulong size = std::min<cl_ulong>(known ? argument.bytes : SIZE_MAX, INT64_MAX);
    check(clSetKernelArg(handle, index++, sizeof size, &size), "clSetKernelArg", kernel_.name);
  }
}

} // namespace oclkit::core

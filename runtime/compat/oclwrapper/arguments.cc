#include "arguments.hpp"

#include "core/enqueue.hpp"
#include "core/modules/compile.hpp"
#include "core/program.hpp"
#include "oclwrapper/session.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>

namespace oclkit_wrapper {
namespace {

struct Known {
  std::mutex mutex;
  std::map<cl_kernel, KnownKernel *> kernels;
};

void set_any(cl_kernel kernel, unsigned index, std::size_t size, const void *value, bool is_buffer) {
  guarded([&] {
    require_kernel(kernel);
    if (KnownKernel *known = KnownKernel::find(kernel)) return known->set(index, size, value, is_buffer);
    core::set_argument(kernel, index, size, value);
  });
}

} // namespace

KnownKernel::KnownKernel(core::Handle<cl_kernel> kernel, std::string name, const core::DeviceInfo &device,
                         std::optional<core::Recipe> recipe)
    : kernel_(std::move(kernel)), name_(std::move(name)), device_(device.id), on_pocl_(device.is_pocl()),
      recipe_(std::move(recipe)), arguments_(OCLKIT_QUERY(cl_uint, clGetKernelInfo, get(), CL_KERNEL_NUM_ARGS)) {
  auto &known = core::immortal<Known>();
  const std::lock_guard lock(known.mutex);
  known.kernels[get()] = this;
}

KnownKernel::~KnownKernel() {
  auto &known = core::immortal<Known>();
  const std::lock_guard lock(known.mutex);
  known.kernels.erase(get());
}

KnownKernel *KnownKernel::find(cl_kernel kernel) {
  auto &known = core::immortal<Known>();
  const std::lock_guard lock(known.mutex);
  const auto found = known.kernels.find(kernel);
  return found == known.kernels.end() ? nullptr : found->second;
}

void KnownKernel::set(unsigned index, std::size_t size, const void *value, bool is_buffer) {
  core::require_driver();
  if (index >= arguments_.size()) {
    describe();
    const auto count = std::count_if(arguments_.begin(), arguments_.end(), [](auto &one) { return !one.hidden; });
    throw Error(name_ + " has " + std::to_string(count) + " arguments, counted from 0, so no argument " +
                    std::to_string(static_cast<int>(index)),
                CL_INVALID_ARG_INDEX);
  }
  // Zero is a good buffer and a good number.
  constexpr cl_mem zero = nullptr;
  if (size == sizeof(cl_mem) && value && std::memcmp(value, &zero, size) != 0) check_kind(index, is_buffer);
  try {
    core::set_argument(get(), index, size, value);
  } catch (const Error &error) {
    if (std::strcmp(error.call(), "clSetKernelArg") != 0 || error.code() == CL_INVALID_ARG_INDEX) throw;
    const std::string given = is_buffer ? "a buffer" : std::to_string(size) + " bytes" + (value ? "" : " of __local");
    throw Error(name_ + ": " + label(index) + " cannot take " + given + ": " + core::status_name(error.code()),
                error.code());
  }
  arguments_[index].set = true;
}

// A handle and an 8-byte number look alike. Only a pointer accepts a null value, which is cheap to try; the
// argument's real type then has the last word.
void KnownKernel::check_kind(unsigned index, bool is_buffer) {
  Argument &argument = arguments_[index];
  if (std::exchange(argument.checked[is_buffer], true)) return;
  // Oclgrind crashes when a number's value is null, so a right program takes that chance only where it is known safe.
  if (!is_buffer && !on_pocl_) return;
  if ((clSetKernelArg(get(), index, sizeof(cl_mem), nullptr) == CL_SUCCESS) == is_buffer) return;
  describe();
  if (argument.type.empty() || argument.takes_buffer == is_buffer) return;
  throw Error(name_ + ": " + label(index) + (is_buffer ? " cannot take a buffer" : " needs a buffer, not a number"),
              CL_INVALID_ARG_VALUE);
}

void KnownKernel::blame_unset() {
  describe();
  std::string list;
  for (unsigned index = 0; index < arguments_.size(); ++index)
    if (!arguments_[index].set && !arguments_[index].hidden) list += (list.empty() ? "" : ", ") + label(index);
  throw Error(name_ + ": an argument is not set; OclWrapper was given nothing for " + list, CL_INVALID_KERNEL_ARGS);
}

void KnownKernel::describe() {
  std::optional<core::Recipe> recipe = std::exchange(recipe_, std::nullopt);
  if (!recipe) return;
  try {
    core::is_plain_opencl(*recipe) ? ask_driver(*recipe) : ask_manifest(*recipe);
  } catch (const Error &) { // the message will have positions alone
  }
}

void KnownKernel::ask_driver(core::Recipe recipe) {
  recipe.options += " -cl-kernel-arg-info";
  const auto context = OCLKIT_QUERY(cl_context, clGetKernelInfo, get(), CL_KERNEL_CONTEXT);
  const auto twin = core::Program(context, device_, recipe).kernel(name_);
  for (cl_uint index = 0; index < arguments_.size(); ++index) {
    Argument &argument = arguments_[index];
    argument.name = OCLKIT_QUERY_TEXT(clGetKernelArgInfo, twin.get(), index, CL_KERNEL_ARG_NAME);
    argument.takes_buffer = OCLKIT_QUERY(cl_uint, clGetKernelArgInfo, twin.get(), index,
                                         CL_KERNEL_ARG_ADDRESS_QUALIFIER) != CL_KERNEL_ARG_ADDRESS_PRIVATE;
    argument.type = OCLKIT_QUERY_TEXT(clGetKernelArgInfo, twin.get(), index, CL_KERNEL_ARG_TYPE_NAME);
    argument.takes_buffer |= argument.type.rfind("image", 0) == 0;
  }
}

void KnownKernel::ask_manifest(const core::Recipe &recipe) {
  using oclkit::format::Role;
  const auto module = core::compile_module(core::describe(device_), recipe, true);
  const auto &kernel = module->manifest().kernels[module->find_kernel(name_)];
  std::size_t position = kernel.index_count();
  for (Argument &argument : arguments_) {
    argument.hidden = position == kernel.parameters.size();
    if (argument.hidden) continue;
    const auto &parameter = kernel.parameters[position++];
    argument.name = parameter.name;
    argument.type = parameter.spelling;
    argument.takes_buffer = parameter.role != Role::value && parameter.role != Role::sampler;
  }
}

std::string KnownKernel::label(unsigned index) {
  describe();
  const Argument &argument = arguments_[index];
  return "argument " + std::to_string(index) +
         (argument.type.empty() ? "" : " '" + argument.name + "' (" + argument.type + ")");
}

void require_kernel(cl_kernel kernel) {
  if (!kernel) throw Error("there is no kernel yet: call loadKernel first", CL_INVALID_KERNEL);
}

void set_value(cl_kernel kernel, unsigned index, std::size_t size, const void *value) {
  set_any(kernel, index, size, value, false);
}

void set_buffer(cl_kernel kernel, unsigned index, cl_mem buffer) {
  set_any(kernel, index, sizeof(cl_mem), &buffer, true);
}

} // namespace oclkit_wrapper

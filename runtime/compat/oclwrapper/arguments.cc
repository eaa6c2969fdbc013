#include "arguments.hpp"

#include "core/enqueue.hpp"
#include "core/program.hpp"
#include "oclwrapper/session.h"

#include <cstring>
#include <map>
#include <mutex>

namespace oclwrapper {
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

KnownKernel::KnownKernel(core::Handle<cl_kernel> kernel, const core::DeviceInfo &device,
                         std::optional<core::Recipe> recipe)
    : kernel_(std::move(kernel)), device_(device.id), on_pocl_(device.is_pocl()), recipe_(std::move(recipe)),
      arguments_(OCLKIT_QUERY(cl_uint, clGetKernelInfo, get(), CL_KERNEL_NUM_ARGS)) {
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
  if (index >= arguments_.size())
    throw Error(name() + " has " + std::to_string(arguments_.size()) + " arguments, counted from 0, so no argument " +
                    std::to_string(static_cast<int>(index)),
                CL_INVALID_ARG_INDEX);
  // Zero is a good buffer and a good number.
  constexpr cl_mem zero = nullptr;
  if (size == sizeof(cl_mem) && value && std::memcmp(value, &zero, size) != 0) check_kind(index, is_buffer);
  try {
    core::set_argument(get(), index, size, value);
  } catch (const Error &error) {
    if (std::strcmp(error.call(), "clSetKernelArg") != 0) throw;
    const std::string given = is_buffer ? "a buffer" : std::to_string(size) + " bytes" + (value ? "" : " of __local");
    throw Error(name() + ": " + label(index) + " cannot take " + given + ": " + core::status_name(error.code()),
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
  const std::string &type = argument.type;
  if (type.empty() || type.rfind("image", 0) == 0 || (type.back() == '*') == is_buffer) return;
  throw Error(name() + ": " + label(index) + (is_buffer ? " cannot take a buffer" : " needs a buffer, not a number"),
              CL_INVALID_ARG_VALUE);
}

void KnownKernel::blame_unset() {
  std::string list;
  for (unsigned index = 0; index < arguments_.size(); ++index)
    if (!arguments_[index].set) list += (list.empty() ? "" : ", ") + label(index);
  throw Error(name() + ": an argument is not set; OclWrapper was given nothing for " + list, CL_INVALID_KERNEL_ARGS);
}

void KnownKernel::describe() {
  std::optional<core::Recipe> recipe = std::exchange(recipe_, std::nullopt);
  if (!recipe) return;
  recipe->options += " -cl-kernel-arg-info";
  try {
    const auto context = OCLKIT_QUERY(cl_context, clGetKernelInfo, get(), CL_KERNEL_CONTEXT);
    const auto twin = core::Program(context, device_, *recipe).kernel(name());
    for (cl_uint index = 0; index < arguments_.size(); ++index) {
      arguments_[index].name = OCLKIT_QUERY_TEXT(clGetKernelArgInfo, twin.get(), index, CL_KERNEL_ARG_NAME);
      arguments_[index].type = OCLKIT_QUERY_TEXT(clGetKernelArgInfo, twin.get(), index, CL_KERNEL_ARG_TYPE_NAME);
    }
  } catch (const Error &) { // the message will have positions alone
  }
}

std::string KnownKernel::label(unsigned index) {
  describe();
  const Argument &argument = arguments_[index];
  return "argument " + std::to_string(index) +
         (argument.type.empty() ? "" : " '" + argument.name + "' (" + argument.type + ")");
}

std::string KnownKernel::name() const { return OCLKIT_QUERY_TEXT(clGetKernelInfo, get(), CL_KERNEL_FUNCTION_NAME); }

void require_kernel(cl_kernel kernel) {
  if (!kernel) throw Error("there is no kernel yet: call loadKernel first", CL_INVALID_KERNEL);
}

void set_value(cl_kernel kernel, unsigned index, std::size_t size, const void *value) {
  set_any(kernel, index, size, value, false);
}

void set_buffer(cl_kernel kernel, unsigned index, cl_mem buffer) {
  set_any(kernel, index, sizeof(cl_mem), &buffer, true);
}

} // namespace oclwrapper

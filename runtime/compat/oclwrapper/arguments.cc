#include "arguments.hpp"

#include "launch/enqueue.hpp"
#include "oclwrapper/session.h"
#include "process/process.hpp"
#include "process/table.hpp"

#include <cstring>

namespace oclkit_wrapper {
namespace {

using oclkit::Argument, oclkit::Element;

static_assert(int(Number::integer) == Element::enumeration && int(Number::floating) == Element::floating);

auto &known_kernels() { return core::immortal<core::Table<cl_kernel, KnownKernel *>>(); }

void set_any(cl_kernel kernel, unsigned index, Argument::Form form, Element type, const void *value) {
  guarded([&] {
    require_kernel(kernel);
    if (KnownKernel *known = KnownKernel::find(kernel)) return known->set(index, form, type, value);
    core::set_argument(kernel, index, type.size, value);
  });
}

} // namespace

KnownKernel::KnownKernel(core::Handle<cl_kernel> kernel, std::string name, core::Signature signature)
    : kernel_(std::move(kernel)), name_(std::move(name)), signature_(std::move(signature)),
      is_set_(signature_.size().value_or(OCLKIT_QUERY(cl_uint, clGetKernelInfo, get(), CL_KERNEL_NUM_ARGS))) {
  known_kernels().put(get(), this);
}

KnownKernel::~KnownKernel() { known_kernels().take(get()); }

KnownKernel *KnownKernel::find(cl_kernel kernel) { return known_kernels().find(kernel); }

void KnownKernel::set(unsigned index, Argument::Form form, Element type, const void *value) {
  core::require_driver();
  if (index >= is_set_.size())
    throw Error(name_ + " has " + std::to_string(is_set_.size()) + " arguments, counted from 0, so no argument " +
                    std::to_string(static_cast<int>(index)),
                CL_INVALID_ARG_INDEX);
  signature_.check(index, form, type, value);
  try {
    core::set_argument(get(), index, type.size, value);
  } catch (const Error &error) {
    if (std::strcmp(error.call(), "clSetKernelArg") != 0 || error.code() == CL_INVALID_ARG_INDEX) throw;
    const std::string what =
        form == Argument::buffer ? "a buffer" : std::to_string(type.size) + " bytes" + (value ? "" : " of __local");
    throw Error(name_ + ": " + signature_.label(index) + " cannot take " + what + ": " +
                    core::status_name(error.code()),
                error.code());
  }
  is_set_[index] = true;
}

void KnownKernel::blame_unset() const {
  std::string list;
  for (unsigned index = 0; index < is_set_.size(); ++index)
    if (!is_set_[index]) list += (list.empty() ? "" : ", ") + signature_.label(index);
  throw Error(name_ + ": an argument is not set; OclWrapper was given nothing for " + list, CL_INVALID_KERNEL_ARGS);
}

void require_kernel(cl_kernel kernel) {
  if (!kernel) throw Error("there is no kernel yet: call loadKernel first", CL_INVALID_KERNEL);
}

void set_value(cl_kernel kernel, unsigned index, std::size_t size, const void *value, Number number) {
  set_any(kernel, index, Argument::value, {static_cast<Element::Kind>(number), size}, value);
}

void set_buffer(cl_kernel kernel, unsigned index, cl_mem buffer) {
  set_any(kernel, index, Argument::buffer, {Element::any, sizeof(cl_mem)}, &buffer);
}

} // namespace oclkit_wrapper

#include "launch/signature.hpp"

#include "format/element.hpp"
#include "launch/exposed_kernels.hpp"

#include <algorithm>

namespace oclkit::core {
namespace {

const char *problem_with(const format::Parameter &parameter, Argument::Form form, Element type) {
  using format::Role;
  if (parameter.role == Role::local || parameter.role == Role::sampler) return nullptr;
  if (parameter.role != Role::value) return form == Argument::buffer ? nullptr : " needs a buffer, not a number";
  if (form == Argument::buffer) return " cannot take a buffer";
  // The driver refuses other sizes.
  if (type.size != parameter.type.size) return nullptr;
  const Element wanted = format::as_element(parameter.type);
  if (type.is_integer() && wanted.kind == Element::floating && type.size > 2) return " cannot take an integer";
  return type.kind == Element::floating && wanted.is_integer() ? " cannot take a floating-point number" : nullptr;
}

} // namespace

Signature::Signature(std::shared_ptr<const LoadedModule> module, const std::string &kernel)
    : module_(std::move(module)) {
  for (const format::Kernel &candidate : module_->manifest().kernels)
    if (candidate.name == kernel) kernel_ = &candidate, first_ = candidate.index_count();
}

std::optional<std::size_t> Signature::size() const {
  return kernel_ ? std::optional(kernel_->parameters.size() - first_) : std::nullopt;
}

const format::Parameter *Signature::parameter(cl_uint index) const {
  return index < size().value_or(0) ? &kernel_->parameters[first_ + index] : nullptr;
}

std::string Signature::label(cl_uint index) const {
  const format::Parameter *known = parameter(index);
  return "argument " + std::to_string(index) + (known ? " '" + known->name + "' (" + known->spelling + ")" : "");
}

void Signature::check(cl_uint index, Argument::Form form, Element type, const void *value) const {
  const format::Parameter *known = parameter(index);
  const char *problem = known && value ? problem_with(*known, form, type) : nullptr;
  const auto *bytes = static_cast<const char *>(value);
  if (problem && std::any_of(bytes, bytes + type.size, [](char byte) { return byte != 0; }))
    throw Error(kernel_->name + ": " + label(index) + problem, CL_INVALID_ARG_VALUE);
  if (!known || known->role != format::Role::buffer || form != Argument::buffer || !value) return;
  if (cl_mem memory = *static_cast<const cl_mem *>(value))
    if (const std::string skewed = misalignment(*known, skew_of(memory)); !skewed.empty())
      throw Error(kernel_->name + ": " + label(index) + ": " + skewed, CL_INVALID_ARG_VALUE);
}

} // namespace oclkit::core

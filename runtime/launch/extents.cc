#include "launch/extents.hpp"

#include "launch/convert.hpp"

namespace oclkit::core {

std::string counted(std::uint64_t count, const char *one, const char *many) {
  return std::to_string(count) + " " + (count == 1 ? one : many);
}

ExtentCheck::ExtentCheck(const format::Kernel &kernel) : kernel_(kernel), indices_(kernel.index_count()) {
  for (const format::Parameter &parameter : kernel.parameters)
    if ((parameter.role == format::Role::buffer || parameter.is_large_reduction()) && !parameter.extents.empty())
      integers_.resize(kernel.parameters.size());
}

bool ExtentCheck::read_integers(const std::vector<BoundArgument> &arguments) {
  for (std::size_t i = 0; i + indices_ < integers_.size(); ++i) {
    const BoundArgument &bound = arguments[i];
    if (bound.parameter->role != format::Role::value || !bound.element.is_integer()) continue;
    if (!bound.data || bound.bytes < bound.element.size) return false;
    integers_[indices_ + i] = integer_at(bound.element, bound.data);
  }
  return true;
}

std::string ExtentCheck::multiply(const format::Parameter &parameter, std::uint64_t &elements) const {
  elements = 1;
  for (const format::Extent &extent : parameter.extents) {
    const auto size = format::evaluate(extent, integers_);
    if (size && *size < 0 && kernel_.language != format::Language::fortran)
      return "one of its extents is " + std::to_string(*size);
    if (!size || __builtin_mul_overflow(elements, std::max<std::int64_t>(*size, 0), &elements))
      return "its extents overflow, or divide by zero";
  }
  return {};
}

std::optional<BoundsCheck::Problem> ExtentCheck::search(const std::vector<BoundArgument> &arguments) {
  using Problem = BoundsCheck::Problem;
  if (!read_integers(arguments)) return {};
  for (std::size_t i = 0; i + indices_ < integers_.size(); ++i) {
    const BoundArgument &bound = arguments[i];
    const format::Parameter &parameter = *bound.parameter;
    if (parameter.role != format::Role::buffer || parameter.extents.empty()) continue;
    std::uint64_t needed = 1;
    if (std::string problem = multiply(parameter, needed); !problem.empty()) return Problem{i, std::move(problem)};
    if (const std::uint64_t have = bound.bytes / bound.element.size; have < needed)
      return Problem{i, "the buffer has " + counted(have, "element", "elements") + ", and those extents need " +
                            std::to_string(needed)};
  }
  return {};
}

} // namespace oclkit::core

#include "launch/shapes.hpp"

#include "format/descriptor.hpp"
#include "format/element.hpp"
#include "launch/access.hpp"
#include "launch/launcher.hpp"

namespace oclkit::core {
namespace {

/// Empty if the buffer suits an array of that rank.
std::string shape_problem(const Shape &shape, std::size_t rank, bool must_be_contiguous) {
  if (shape.dimensions.size() != rank)
    return "got a buffer of rank " + std::to_string(shape.dimensions.size()) + "; give it a shape of rank " +
           std::to_string(rank);
  std::int64_t count = 1;
  bool has_gaps = false;
  for (const auto [extent, stride] : shape.dimensions) has_gaps |= extent > 1 && stride != count, count *= extent;
  return must_be_contiguous && has_gaps && count != 0
             ? "got a section with gaps or in another order, and it must be contiguous"
             : "";
}

} // namespace

const Argument *ShapedArguments::complete(const Launcher &launcher, const Argument *given, std::size_t count) {
  all_.assign(given, given + count);
  numbers_.clear();
  for (std::size_t i = 0; i < count; ++i) {
    const format::Parameter &parameter = *launcher.arguments[i].parameter;
    if (parameter.rank == 0) continue;
    if (given[i].form != Argument::buffer) launcher.refuse(i, "got no buffer");
    const Shape shape = static_cast<const RawBuffer *>(given[i].data)->shape();
    if (const std::string problem = shape_problem(shape, parameter.rank, parameter.is_contiguous); !problem.empty())
      launcher.refuse(i, problem);
    numbers_.push_back(shape.first * static_cast<std::int64_t>(parameter.type.size));
    for (const auto [extent, stride] : shape.dimensions) numbers_.insert(numbers_.end(), {extent, stride});
  }
  for (const std::int64_t &number : numbers_) all_.push_back(make_argument(number));
  all_.resize(launcher.argument_count);
  return all_.data();
}

SubscriptCheck::SubscriptCheck(const format::Kernel &kernel, const format::Variant &variant) {
  for (const format::Parameter &parameter : kernel.parameters)
    while (dimensions_.size() < parameter.rank) dimensions_.emplace_back(kernel, variant);
}

// With a stride of 1 in one dimension and of 0 in the others, an access's offset is its subscript there.
std::optional<BoundsCheck::Problem> SubscriptCheck::find(const Launcher &launcher) {
  static constexpr std::int64_t zero = 0, one = 1;
  const std::size_t count = launcher.argument_count - launcher.shape_count;
  for (std::size_t dimension = 0; dimension < dimensions_.size(); ++dimension) {
    std::vector<BoundArgument> arguments = launcher.arguments;
    BoundArgument *shape = &arguments[count];
    for (std::size_t i = 0; i < count; ++i) {
      BoundArgument &array = arguments[i];
      const format::Parameter &parameter = *array.parameter;
      if (array.role == format::Role::buffer) array.bytes = unknown_size;
      if (parameter.rank == 0) continue;
      (shape++)->data = &zero;
      std::size_t bytes = parameter.type.size;
      // A contiguous array's code reads no strides, so that is checked as a whole.
      for (std::size_t d = 0; d < parameter.rank; ++d, shape += 2) {
        if (d == dimension || parameter.is_contiguous) bytes *= word_of(shape[0].data, sizeof one);
        if (!parameter.is_contiguous) shape[1].data = d == dimension ? &one : &zero;
      }
      if (dimension < (parameter.is_contiguous ? 1 : parameter.rank)) array.bytes = bytes, array.skew = 0;
    }
    if (auto problem = dimensions_[dimension].find(launcher.space, arguments)) {
      if (!arguments[problem->argument].parameter->is_contiguous)
        problem->text.insert(0, "in dimension " + std::to_string(dimension + 1) + " ");
      return problem;
    }
  }
  return {};
}

std::string value_in_buffer(const format::Export &variable, const RawBuffer &buffer,
                            const std::vector<std::int64_t> &lower) {
  const auto refuse = [&](const std::string &problem) {
    throw Error("variable '" + variable.name + "' " + problem, CL_INVALID_ARG_VALUE);
  };
  const format::Type &type = variable.type,
                     &element = type.is_descriptor() ? type.element.front() : format::innermost(type);
  if (!type.holds_descriptors()) refuse("has no allocatable or pointer, so it takes a value and not a buffer");
  if (!holds(buffer.element(), format::as_element(element)) || buffer.element().size != element.size)
    refuse("has elements of '" + element.name + "', but got a buffer of " + format::element_name(buffer.element()));
  const std::size_t rank = type.is_descriptor() ? type.count : 0,
                    count = type.is_descriptor() ? 1 : format::element_count(type);
  if (lower.size() != rank)
    refuse("takes " + std::to_string(rank) + " lower bounds, but got " + std::to_string(lower.size()));
  if (rank == 0 && buffer.size() != count)
    refuse("takes a buffer of " + std::to_string(count) + ", but got one of " + std::to_string(buffer.size()));
  std::string bytes(type.size, '\0');
  if (!type.is_descriptor()) return buffer.read(bytes.data(), count), bytes;

  const auto size = static_cast<std::int64_t>(element.size);
  format::Descriptor descriptor{0, size, format::type_code(element), type.name == "pointer"};
  const Shape shape = buffer.shape();
  if (const std::string problem = shape_problem(shape, rank, !descriptor.is_pointer);
      rank != 0 && !buffer.empty() && !problem.empty())
    refuse(problem);
  if (!buffer.empty())
    descriptor.base = reinterpret_cast<std::uintptr_t>(Access::whole(buffer).address()) + shape.first * size;
  descriptor.dimensions.resize(rank);
  for (std::size_t d = 0; d < rank && !buffer.empty(); ++d)
    descriptor.dimensions[d] = {lower[d], shape.dimensions[d].extent, shape.dimensions[d].stride * size};
  return descriptor.bytes().append(bytes).substr(0, type.size);
}

} // namespace oclkit::core

#include "launch/binding.hpp"

#include "launch/access.hpp"
#include "launch/convert.hpp"
#include "memory/storage.hpp"

#include <tuple>

namespace oclkit::core {
namespace {

using format::Role;

std::string got(const Argument &argument) { return "got " + argument_name(argument); }

std::string bind_value(BoundArgument &bound, const Argument &argument) {
  const Element have = argument.element, want = bound.element;
  if (argument.has_elements_for(want) && argument.count * have.size == want.size) {
    bound.data = argument.data;
    bound.bytes = want.size;
    return {};
  }
  if (argument.form != Argument::value || !converts(have, want)) return got(argument);
  bound.data = argument.data;
  bound.bytes = have.size;
  if (!have.is_number() || !want.is_number() || (have.kind == want.kind && have.size == want.size)) return {};
  if (want.kind == Element::floating && want.size == 2 && holds(have, want)) return {};
  bound.data = bound.converted;
  bound.bytes = want.size;
  const std::string number = convert_number(have, argument.data, want, bound.converted);
  return number.empty() ? "" : "got " + number + ", which does not fit";
}

std::string bind_buffer(BoundArgument &bound, const Argument &argument) {
  if (argument.form == Argument::null) return {};
  if (argument.form != Argument::buffer)
    return got(argument) +
           (argument.form == Argument::values || argument.form == Argument::pointer ? "; put it in a Buffer" : "");
  const auto &buffer = *static_cast<const RawBuffer *>(argument.data);
  if (!holds(buffer.element(), bound.element)) return "got a buffer of " + element_name(buffer.element());
  if (!argument.writable && !bound.read_only) return "got a const buffer, which the kernel could change";
  if (Access::is_section(buffer) && bound.parameter->rank == 0)
    return "got a section, which only an assumed-shape array takes";
  bound.storage = Access::storage(buffer);
  if (!bound.storage) return "got a Buffer that was never allocated, or has been moved from";
  bound.offset = Access::start(buffer);
  bound.bytes = buffer.size_bytes();
  return {};
}

std::string bind_reduction(BoundArgument &bound, const Argument &argument) {
  if (argument.form == Argument::buffer) return bind_buffer(bound, argument);
  const bool on_host =
      argument.form == Argument::value || argument.form == Argument::values || argument.form == Argument::pointer;
  if (!on_host || !can_receive(argument.element, bound.element)) return got(argument);
  if (!argument.writable) return "got a constant or temporary, which cannot receive the result";
  bound.data = argument.data;
  bound.bytes = argument.count * argument.element.size;
  return argument.data || bound.bytes == 0 ? "" : "got a null pointer";
}

/// Returns what is wrong with it, if anything.
[[gnu::noinline]] std::string bind_argument(BoundArgument &bound, const Argument &argument) {
  bound.data = nullptr;
  bound.storage = nullptr;
  bound.offset = bound.bytes = bound.skew = 0;
  switch (bound.role) {
  case Role::value: return bind_value(bound, meant_for(argument, bound.parameter->type));
  case Role::buffer: return bind_buffer(bound, argument);
  case Role::local:
    if (argument.form != Argument::local || !holds(argument.element, bound.element))
      return got(argument) + "; it takes an oclkit::Local of its type";
    if (__builtin_mul_overflow(argument.count, argument.element.size, &bound.bytes)) return "its size overflows";
    bound.bytes = std::max(bound.bytes, argument.element.size); // OpenCL refuses 0
    return {};
  case Role::image:
  case Role::sampler:
    bound.data = argument.data;
    return argument.form == (bound.role == Role::image ? Argument::image : Argument::sampler) ? "" : got(argument);
  default: return bind_reduction(bound, meant_for(argument, bound.parameter->type, bound.parameter->count));
  }
}

/// The usual cases, which need no conversion and have no problem to put into words.
bool bind_exactly(BoundArgument &bound, const Argument &argument) {
  const auto is_exact = [&](const Element &have) {
    return have.is_number() && have.kind == bound.element.kind && have.size == bound.element.size;
  };
  if (bound.role == Role::value && argument.form == Argument::value && is_exact(argument.element)) {
    bound.data = argument.data;
    bound.bytes = argument.element.size;
    return true;
  }
  if (bound.role != Role::buffer || argument.form != Argument::buffer) return false;
  const auto &buffer = *static_cast<const RawBuffer *>(argument.data);
  bound.storage = Access::storage(buffer);
  bound.offset = Access::start(buffer);
  bound.bytes = buffer.size_bytes();
  return bound.storage && !Access::is_section(buffer) &&
         (is_exact(buffer.element()) || buffer.element().kind == Element::any) &&
         (argument.writable || bound.read_only);
}

[[gnu::noinline]] IndexSpace space_of(const Launcher &launcher, const Range &range, IndexRanges &ranges) {
  const format::Kernel &kernel = launcher.kernel;
  const unsigned indices = launcher.index_count;
  const auto refuse = [&](const std::string &problem, cl_int code) { throw Error(kernel.name + ": " + problem, code); };
  const Point &begin = range.begin(), &end = range.end(), &group = range.group();
  const bool runs_once =
      indices == 0 && (end.dimensions == 0 || (end.dimensions == 1 && begin.dimensions == 0 && end.values[0] == 1));
  if (kernel.language != format::Language::opencl && end.dimensions != indices && !runs_once)
    refuse("it has " + counted(indices, "index", "indices") + ", but the range has " +
               counted(end.dimensions, "dimension", "dimensions"),
           CL_INVALID_WORK_DIMENSION);
  if (end.dimensions > format::grid_dimensions && kernel.language == format::Language::opencl)
    refuse("the range of an OpenCL C kernel has at most 3 dimensions, not " + std::to_string(end.dimensions),
           CL_INVALID_WORK_DIMENSION);
  IndexSpace space;
  space.dimensions = std::clamp(end.dimensions, 1U, format::grid_dimensions);
  space.padded = range.is_padded();
  std::int64_t total = 1;
  bool overflows = false, is_empty = false;
  for (unsigned d = 0; d < end.dimensions && !runs_once; ++d) {
    const bool is_count = begin.dimensions == 0;
    if (is_count && end.values[d] < 0)
      refuse("the range has a negative count, " + std::to_string(end.values[d]), CL_INVALID_GLOBAL_WORK_SIZE);
    const std::int64_t first = is_count ? kernel.first_index : begin.values[d];
    std::int64_t stop = 0;
    overflows |= __builtin_add_overflow(end.values[d], is_count ? kernel.first_index : 0, &stop);
    stop = std::max(stop, first);
    ranges[d] = {first, static_cast<std::uint64_t>(stop) - static_cast<std::uint64_t>(first)};
    overflows |= __builtin_mul_overflow(total, ranges[d].extent, &total);
    is_empty |= stop == first;
    if (d < space.dimensions) space.begin[d] = first, space.end[d] = stop;
  }
  if (overflows && !is_empty) refuse("the range has more than 2^63 indices", CL_INVALID_GLOBAL_WORK_SIZE);
  if (end.dimensions > space.dimensions) {
    space.folded = &ranges;
    space.begin[2] = 0;
    space.end[2] = is_empty ? 0 : static_cast<std::int64_t>(total / space.extent(0) / space.extent(1));
  }
  check_indices(kernel, space);

  if (group.dimensions == 0) return space;
  if (group.dimensions > format::grid_dimensions)
    refuse("a work-group has at most 3 dimensions, not " + std::to_string(group.dimensions), CL_INVALID_WORK_DIMENSION);
  if (group.dimensions > space.dimensions)
    refuse("the work-group has " + std::to_string(group.dimensions) + " dimensions, but the range has " +
               std::to_string(space.dimensions),
           CL_INVALID_WORK_DIMENSION);
  for (unsigned d = 0; d < 3; ++d) {
    const std::int64_t size = d < group.dimensions ? group.values[d] : 1;
    if (size < 1 || size > 1 << 20)
      refuse("the work-group size cannot be " + std::to_string(size), CL_INVALID_WORK_GROUP_SIZE);
    space.local[d] = size;
  }
  return space;
}

} // namespace

[[gnu::hot]] void bind_arguments(Launcher &launcher, const DeviceInfo &device, const Argument *arguments,
                                 std::size_t count) {
  if (const std::size_t wanted = launcher.argument_count - launcher.shape_count; count != wanted) {
    std::string names;
    for (std::size_t i = 0; i < wanted; ++i) names += (i == 0 ? "" : ", ") + launcher.arguments[i].parameter->name;
    throw Error(launcher.kernel.name + " takes " + counted(wanted, "argument", "arguments") + " (" + names +
                    "), but got " + std::to_string(count),
                CL_INVALID_KERNEL_ARGS);
  }
  if (launcher.shape_count != 0) arguments = launcher.shaped.complete(launcher, arguments, count);
  bool has_passed = std::exchange(launcher.has_passed, false);
  for (std::size_t i = 0; i < launcher.argument_count; ++i) {
    BoundArgument &bound = launcher.arguments[i];
    const auto before = std::tuple(bound.bytes, bound.skew, bound.number);
    if (!bind_exactly(bound, arguments[i]))
      if (const std::string problem = bind_argument(bound, arguments[i]); !problem.empty()) launcher.refuse(i, problem);
    if (bound.storage) {
      bound.skew = skew_of(device, bound.storage->host(), bound.offset);
    } else if (bound.role == Role::value && bound.element.kind != Element::floating) {
      has_passed &= bound.bytes <= sizeof bound.number;
      bound.number = word_of(bound.data, std::min(bound.bytes, sizeof bound.number));
    }
    has_passed &= before == std::tuple(bound.bytes, bound.skew, bound.number);
  }
  launcher.has_passed = has_passed;
}

[[gnu::hot]] void bind_range(Launcher &launcher, const Range &range) {
  const Range &last = launcher.range;
  const auto same = [](const Point &a, const Point &b) {
    bool equal = a.dimensions == b.dimensions;
    for (unsigned d = 0; equal && d < a.dimensions; ++d) equal = a.values[d] == b.values[d];
    return equal;
  };
  if (launcher.has_range && same(range.end(), last.end()) && same(range.begin(), last.begin()) &&
      same(range.group(), last.group()) && range.is_padded() == last.is_padded())
    return;
  launcher.has_range = false;
  launcher.space = space_of(launcher, range, launcher.ranges);
  launcher.range = range;
  launcher.has_range = true;
  launcher.has_passed = false;
}

} // namespace oclkit::core

#include "launch/binding.hpp"

#include "bindings/cxx/access.hpp"
#include "format/element.hpp"
#include "launch/convert.hpp"

namespace oclkit::core {
namespace {

using format::Role;

std::string got(const Argument &argument) { return "got " + argument_name(argument); }

std::string bind_value(BoundArgument &bound, const Argument &argument) {
  const Element have = argument.element, want = bound.element;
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
  if (!argument.writable && !bound.parameter->read_only) return "got a const buffer, which the kernel could change";
  bound.storage = Access::storage(buffer);
  if (!bound.storage) return "got a Buffer that was never allocated, or has been moved from";
  bound.offset = Access::start(buffer);
  bound.bytes = buffer.size_bytes();
  return {};
}

std::string bind_result(BoundArgument &bound, const Argument &argument) {
  const std::size_t bytes = bound.parameter->count * bound.element.size;
  if (argument.form == Argument::buffer) {
    if (std::string problem = bind_buffer(bound, argument); !problem.empty()) return problem;
    return bound.bytes >= bytes ? "" : wrong_reduction_size(bound, bound.bytes);
  }
  const bool on_host =
      argument.form == Argument::value || argument.form == Argument::values || argument.form == Argument::pointer;
  if (!on_host || !holds(argument.element, bound.element)) return got(argument);
  if (!argument.writable) return "got a constant or temporary, which cannot receive the result";
  if (argument.count * argument.element.size != bytes)
    return wrong_reduction_size(bound, argument.count * argument.element.size);
  bound.data = argument.data;
  bound.bytes = bytes;
  return argument.data ? "" : "got a null pointer";
}

const format::Parameter &size_parameter() {
  static const auto *const value = new format::Parameter();
  return *value;
}

} // namespace

Binding::Binding(const format::Kernel &kernel, const format::Variant &variant, const DeviceInfo &device)
    : kernel_(kernel), device_(device), indices_(kernel.index_count()), count_(kernel.parameters.size() - indices_),
      extents_(kernel), bounds_(kernel, variant) {
  for (const format::Parameter &parameter : kernel.parameters) {
    if (parameter.role == Role::index) continue;
    bound_.push_back({&parameter, format::as_element(parameter.type), nullptr, nullptr, 0, 0, 0, {}});
  }
  bound_.resize(count_ + kernel.size_count(),
                {&size_parameter(), {}, nullptr, nullptr, 0, sizeof(std::uint64_t), 0, {}});
}

void Binding::fail(const BoundArgument &bound, const std::string &problem) const {
  throw Error(kernel_.name + ": argument " + std::to_string(&bound - bound_.data() + 1) + " '" + bound.parameter->name +
                  "' is '" + bound.parameter->spelling + "', but " + problem,
              CL_INVALID_ARG_VALUE);
}

std::string Binding::problem_with(BoundArgument &bound, const Argument &argument) {
  bound.data = nullptr;
  bound.storage = nullptr;
  bound.offset = bound.bytes = bound.skew = 0;
  switch (bound.parameter->role) {
  case Role::value: return bind_value(bound, argument);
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
    return argument.form == (bound.parameter->role == Role::image ? Argument::image : Argument::sampler)
               ? ""
               : got(argument);
  default: return bind_result(bound, argument);
  }
}

std::vector<BoundArgument> &Binding::bind(const IndexSpace &space, const Argument *arguments, std::size_t count) {
  if (count != count_) {
    std::string names;
    for (std::size_t i = 0; i < count_; ++i) names += (i == 0 ? "" : ", ") + bound_[i].parameter->name;
    throw Error(kernel_.name + " takes " + counted(count_, "argument", "arguments") + " (" + names + "), but got " +
                    std::to_string(count),
                CL_INVALID_KERNEL_ARGS);
  }
  for (std::size_t i = 0; i < count; ++i) {
    BoundArgument &bound = bound_[i];
    if (const std::string problem = problem_with(bound, arguments[i]); !problem.empty()) fail(bound, problem);
    if (!bound.storage || bound.bytes == 0 || space.empty()) continue;
    bound.skew = skew_of(device_, bound.storage->host(), bound.offset);
    if (const std::string problem = misalignment(*bound.parameter, bound.skew); !problem.empty()) fail(bound, problem);
  }
  if (const auto problem = extents_.find(bound_)) fail(bound_[problem->argument], problem->text);
  if (kernel_.partial_size != 0) check_results();
  if (const auto problem = bounds_.find(space, bound_)) fail(bound_[problem->argument], problem->text);
  races_.check(space, bound_);
  if (bound_.size() != count_) add_sizes();
  return bound_;
}

void Binding::add_sizes() {
  static_assert(sizeof(BoundArgument::bytes) == sizeof(std::uint64_t));
  for (std::size_t i = 0, next = count_; i < count_; ++i)
    if (bound_[i].parameter->role == Role::buffer) bound_[next++].data = &bound_[i].bytes;
}

// Each would be copied back over the other.
void Binding::check_results() const {
  const auto start = [](const BoundArgument &bound) { return reinterpret_cast<std::uintptr_t>(bound.data); };
  for (const BoundArgument &a : bound_)
    for (const BoundArgument *b = bound_.data(); b != &a && a.data && a.parameter->is_reduction(); ++b)
      if (b->data && b->parameter->is_reduction() && start(a) < start(*b) + b->bytes && start(*b) < start(a) + a.bytes)
        fail(a, "its variable already receives the reduction '" + b->parameter->name + "'");
}

bool Binding::suits_fast_twin() const {
  for (const BoundArgument &a : bound_) {
    if (a.bytes >= format::max_fast_buffer) return false;
    if (!a.storage || a.parameter->read_only) continue;
    for (const BoundArgument &b : bound_)
      if (&a != &b && b.storage && Storage::overlap(*a.storage, a.offset, a.bytes, *b.storage, b.offset, b.bytes))
        return false;
  }
  return true;
}

IndexSpace Binding::space_of(const Range &range) const {
  const auto refuse = [&](const std::string &problem, cl_int code) {
    throw Error(kernel_.name + ": " + problem, code);
  };
  const Point &begin = range.begin(), &end = range.end(), &group = range.group();
  const bool runs_once =
      indices_ == 0 && (end.dimensions == 0 || (end.dimensions == 1 && begin.dimensions == 0 && end.values[0] == 1));
  if (kernel_.language != format::Language::opencl && end.dimensions != indices_ && !runs_once)
    refuse("it has " + counted(indices_, "index", "indices") + ", but the range has " +
               counted(end.dimensions, "dimension", "dimensions"),
           CL_INVALID_WORK_DIMENSION);
  IndexSpace space;
  space.dimensions = std::max(end.dimensions, 1U);
  space.padded = range.is_padded();
  std::int64_t total = 1;
  bool overflows = false;
  for (unsigned d = 0; d < end.dimensions && !runs_once; ++d) {
    const bool is_count = begin.dimensions == 0;
    if (is_count && end.values[d] < 0)
      refuse("the range has a negative count, " + std::to_string(end.values[d]), CL_INVALID_GLOBAL_WORK_SIZE);
    space.begin[d] = is_count ? kernel_.first_index : begin.values[d];
    overflows |= __builtin_add_overflow(end.values[d], is_count ? kernel_.first_index : 0, &space.end[d]);
    space.end[d] = std::max(space.end[d], space.begin[d]);
    overflows |= __builtin_mul_overflow(total, space.extent(d), &total);
  }
  if (overflows && !space.empty()) refuse("the range has more than 2^63 indices", CL_INVALID_GLOBAL_WORK_SIZE);
  check_indices(kernel_, space);

  if (group.dimensions == 0) return space;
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

} // namespace oclkit::core

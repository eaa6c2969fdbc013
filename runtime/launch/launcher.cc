#include "launch/launcher.hpp"

#include "format/element.hpp"
#include "launch/driver_executor.hpp"
#include "launch/machine_code_executor.hpp"
#include "memory/storage.hpp"

namespace oclkit::core {

std::unique_ptr<Executor> make_executor(Instance &instance, const format::Kernel &kernel,
                                        const format::Variant &variant) {
  if (variant.symbol.empty()) return std::make_unique<MachineCodeExecutor>(instance, kernel, variant);
  return std::make_unique<DriverExecutor>(instance, kernel, variant);
}

Launcher::Launcher(Instance &instance, const format::Kernel &described, const format::Variant &variant,
                   unsigned first_number)
    : kernel(described), index_count(kernel.index_count()), argument_count(kernel.parameters.size() - index_count),
      arguments(argument_count + kernel.size_count()),
      adapter(format::is_adapted(kernel.parameters) ? std::make_unique<Adapter>(instance, kernel, variant) : nullptr),
      executor(make_executor(instance, adapter ? adapter->entry() : kernel, variant)),
      has_reductions(kernel.partial_size != 0 || format::has_large_reduction(kernel.parameters)),
      uses_host_variables_(!kernel.reads.empty() || !kernel.sets.empty()), host_copies_(instance.host_copies()),
      bounds_(kernel, variant), subscripts_(kernel, variant), extents_(kernel), races_(kernel),
      first_number_(first_number) {
  for (std::size_t i = 0, next_size = argument_count; i < argument_count; ++i) {
    BoundArgument &argument = arguments[i];
    argument.parameter = &kernel.parameters[index_count + i];
    argument.role = argument.parameter->role;
    argument.read_only = argument.parameter->read_only;
    argument.element = format::as_element(argument.parameter->type);
    argument.bytes = unknown_size;
    if (!kernel.takes_sizes || argument.parameter->role != format::Role::buffer) continue;
    BoundArgument &size = arguments[next_size++];
    size.parameter = &size_parameter_;
    size.data = &argument.bytes;
    size.bytes = sizeof argument.bytes;
  }
}

void Launcher::refuse(std::size_t argument, const std::string &problem) const {
  const format::Parameter &parameter = *arguments[argument].parameter;
  throw Error(kernel.name + ": argument " + std::to_string(argument + first_number_) + " '" + parameter.name +
                  "' is '" + parameter.spelling + "', but " + problem,
              CL_INVALID_ARG_VALUE);
}

void Launcher::check_accesses() {
  if (const auto problem = extents_.find(arguments)) refuse(problem->argument, problem->text);
  if (space.empty()) return;
  for (std::size_t i = 0; i < argument_count; ++i) {
    if (arguments[i].skew == 0 || arguments[i].bytes == 0) continue;
    if (const std::string problem = misalignment(*arguments[i].parameter, arguments[i].skew); !problem.empty())
      refuse(i, problem);
  }
  if (const auto problem = subscripts_.find(*this)) refuse(problem->argument, problem->text);
  if (const auto problem = bounds_.find(space, arguments)) refuse(problem->argument, problem->text);
  races_.check(space, arguments);
  has_passed = true;
}

void Launcher::check_reductions() {
  const auto start = [](const BoundArgument &argument) { return reinterpret_cast<std::uintptr_t>(argument.data); };
  for (std::size_t i = 0; i < argument_count; ++i) {
    BoundArgument &a = arguments[i];
    if (!a.parameter->is_reduction()) continue;
    const bool is_fixed = a.parameter->count != 0;
    a.number = a.parameter->count;
    if (!is_fixed)
      if (const std::string problem = extents_.count(arguments, i, a.number); !problem.empty()) refuse(i, problem);
    // A buffer may have room to spare, and so may an array whose length the launch tells.
    if (a.data && is_fixed ? a.bytes != a.number * a.element.size : a.bytes / a.element.size < a.number)
      refuse(i, "got " + counted(a.bytes / a.element.size, "element", "elements") + " for a reduction of " +
                    std::to_string(a.number));
    if (a.data) a.bytes = a.number * a.element.size;
    // Of two results in one variable, each would be copied back over the other.
    for (const BoundArgument *b = arguments.data(); b != &a && a.data; ++b)
      if (b->data && b->parameter->is_reduction() && start(a) < start(*b) + b->bytes && start(*b) < start(a) + a.bytes)
        refuse(i, "its variable already receives the reduction '" + b->parameter->name + "'");
    // In a buffer the two are combined in turn, but only if the same thread has both.
    for (const BoundArgument *b = arguments.data(); b != &a && a.storage; ++b)
      if (b->storage && b->parameter->is_reduction() && (a.storage != b->storage || a.offset != b->offset) &&
          Storage::overlap(*a.storage, a.offset, a.number * a.element.size, *b->storage, b->offset,
                           b->number * b->element.size))
        refuse(i, "its buffer overlaps that of the reduction '" + b->parameter->name + "'");
  }
}

} // namespace oclkit::core

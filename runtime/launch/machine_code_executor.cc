#include "launch/machine_code_executor.hpp"

#include "devices/trace.hpp"
#include "memory/storage.hpp"
#include "queues/backlog.hpp"

#include <algorithm>
#include <cstring>

namespace oclkit::core {
namespace {

// A launch's block, which the driver copies: a Header, a Slot for each argument, a pointer for each distinct cl_mem
// (the driver puts in the addresses), and the values.
struct Header {
  MachineCodeExecutor *kernel;
  IndexSpace space;
  std::size_t count, values_start, values_bytes;
  Origin origin;
  bool disjoint = false; ///< as in oclkit_native_chunk
};

struct Slot {
  enum { host, memory, value } kind;
  std::size_t place; // of the memory's pointer, or among the values
  std::size_t offset;
  const void *address;
};

struct VariableAccess {
  Instance *instance;
  Origin origin;
  oclkit_native_variable variable;
  void *result; // or null, and the new value follows
};

template <class T> T read_at(const void *block, std::size_t offset) {
  T value;
  std::memcpy(&value, static_cast<const char *>(block) + offset, sizeof(T));
  return value;
}

void CL_CALLBACK access_variable(void *block) {
  const auto access = read_at<VariableAccess>(block, 0);
  try {
    const auto lock = access.instance->module()->use_variables(access.instance->variables());
    if (access.result)
      std::memcpy(access.result, access.variable.address, access.variable.size);
    else
      std::memcpy(access.variable.address, static_cast<char *>(block) + sizeof access, access.variable.size);
  } catch (const std::exception &error) {
    access.origin.record(error);
  }
}

} // namespace

void enqueue_variable_access(cl_command_queue queue, Instance &instance, const format::Export &variable,
                             std::uint64_t place, const void *value, void *result) {
  const oclkit_module &code = instance.module()->machine_code();
  if (place >= code.variable_count || code.variables[place].size < variable.type.size)
    throw Error(instance.module()->origin() + ": damaged manifest: '" + variable.name + "' is misplaced",
                CL_INVALID_BINARY);
  const VariableAccess access{
      &instance, Origin::now(queue), {code.variables[place].address, variable.type.size}, result};
  std::vector<char> block(sizeof access + (value ? variable.type.size : 0));
  std::memcpy(block.data(), &access, sizeof access);
  if (value) std::memcpy(block.data() + sizeof access, value, variable.type.size);
  Backlog *backlog = Backlog::find(queue);
  if (backlog && backlog->add_to_batch({access_variable, block, {}, true}, {}, variable.name)) return;
  const TracedCommand command(nullptr);
  check(clEnqueueNativeKernel(queue, access_variable, block.data(), block.size(), 0, nullptr, nullptr, 0, nullptr,
                              command.event()),
        "clEnqueueNativeKernel", variable.name);
  command.enqueued("transfer", value ? "write" : "read", variable.type.size);
  if (backlog) backlog->charge(block.size());
  note_command(queue, {});
}

MachineCodeExecutor::MachineCodeExecutor(Instance &instance, const format::Kernel &kernel,
                                         const format::Variant &variant)
    : instance_(instance), kernel_(kernel),
      uses_own_addresses_(instance.context().device().quirks.mixes_up_native_buffers),
      run_(kernel, variant, instance.module()->machine_code().kernels[variant.slot]) {}

void MachineCodeExecutor::run(const Launch &launch) {
  const auto &[queue, space, arguments, order, first] = launch;
  if (space.empty()) return enqueue_nothing(queue, order);
  run_.prepare(space);
  const std::size_t pointers_start = sizeof(Header) + arguments.size() * sizeof(Slot);
  Header header{
      this, space, arguments.size(), pointers_start + arguments.size() * sizeof(void *), 0, Origin::now(queue)};
  header.disjoint = written_buffers_are_disjoint(arguments);
  block_.resize(header.values_start);
  memories_.clear();
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const BoundArgument &argument = arguments[i];
    Slot slot{Slot::host, 0, argument.offset, argument.data};
    if (argument.parameter->role == format::Role::value) {
      slot = {Slot::value, round_up(header.values_bytes, std::max<std::uint64_t>(argument.parameter->type.align, 1)), 0,
              nullptr};
      header.values_bytes = slot.place + argument.bytes;
      block_.resize(header.values_start + header.values_bytes);
      std::memcpy(block_.data() + header.values_start + slot.place, argument.data, argument.bytes);
    } else if (cl_mem memory = argument.storage ? argument.storage->get() : nullptr) {
      const std::size_t position = std::find(memories_.begin(), memories_.end(), memory) - memories_.begin();
      if (position == memories_.size()) memories_.push_back(memory);
      slot.kind = Slot::memory;
      slot.place = pointers_start + position * sizeof(void *);
      std::memcpy(block_.data() + slot.place, &memory, sizeof(cl_mem));
      // It is still listed, so that the command keeps it alive.
      if (uses_own_addresses_) slot = {Slot::host, 0, 0, argument.storage->address() + argument.offset};
    }
    std::memcpy(block_.data() + sizeof header + i * sizeof slot, &slot, sizeof slot);
  }
  std::memcpy(block_.data(), &header, sizeof header);
  if (Backlog *backlog = uses_own_addresses_ ? Backlog::find(queue) : nullptr;
      backlog && backlog->add_to_batch({execute, block_, memories_, run_.is_deferrable(space)}, order, kernel_.name))
    return;
  memory_places_.clear();
  for (std::size_t i = 0; i < memories_.size(); ++i)
    memory_places_.push_back(block_.data() + pointers_start + i * sizeof(void *));

  const TracedCommand command(order.event);
  const bool any = !memories_.empty();
  check(clEnqueueNativeKernel(queue, execute, block_.data(), block_.size(), memories_.size(),
                              any ? memories_.data() : nullptr, any ? memory_places_.data() : nullptr, order.count,
                              order.list(), command.event()),
        "clEnqueueNativeKernel", kernel_.name);
  command.enqueued("launch", kernel_.name);
  note_command(queue, order);
}

void MachineCodeExecutor::execute(void *block) {
  const auto header = read_at<Header>(block, 0);
  MachineCodeExecutor &kernel = *header.kernel;
  try {
    // The driver's copy of the block has no particular alignment.
    std::vector<ValueSpace> &values = kernel.values_;
    std::vector<void *> &arguments = kernel.addresses_;
    values.resize(header.values_bytes / sizeof(ValueSpace) + 1);
    std::memcpy(values.data(), static_cast<char *>(block) + header.values_start, header.values_bytes);
    arguments.resize(header.count);
    for (std::size_t i = 0; i < header.count; ++i) {
      const auto slot = read_at<Slot>(block, sizeof header + i * sizeof(Slot));
      if (slot.kind == Slot::value)
        arguments[i] = reinterpret_cast<char *>(values.data()) + slot.place;
      else
        arguments[i] = slot.kind == Slot::memory ? read_at<char *>(block, slot.place) + slot.offset
                                                 : const_cast<void *>(slot.address);
    }
    const auto lock = kernel.instance_.module()->use_variables(kernel.instance_.variables());
    kernel.run_.run(header.space, arguments.data(), header.disjoint);
  } catch (const std::exception &error) {
    header.origin.record(error);
  }
}

} // namespace oclkit::core

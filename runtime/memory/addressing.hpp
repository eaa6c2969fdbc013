// What a driver offers for memory that keeps its address, and that a kernel may use without having it as an argument.
#pragma once

#include "memory/context.hpp"

namespace oclkit::core {

/// One allocation that keeps its address. `owner` frees what the cl_mem does not, and must outlive it.
struct FixedMemory {
  std::shared_ptr<const void> owner;
  Handle<cl_mem> handle;
  char *address = nullptr;
  char *allocation = nullptr; ///< where what the driver allocated starts
  cl_mem parent = nullptr;    ///< of all that, if `handle` is a sub-buffer
};

/// Whether every cl_mem keeps its address, as on a CPU.
inline bool has_fixed_buffers(const DeviceInfo &device) {
  return device.runs_machine_code() || device.quirks.never_moves_buffers;
}

/// Whether `allocate_fixed` works.
bool can_fix_addresses(const DeviceInfo &device);
/// For messages, if not.
std::string why_addresses_move(const DeviceInfo &device);

/// Whether it works with shared virtual memory.
bool fixes_by_svm(const DeviceInfo &device);

FixedMemory allocate_fixed(const Context &context, std::size_t bytes);

/// The address of any cl_mem, if `has_fixed_buffers`.
char *ask_address(const Context &context, cl_mem memory);

/// Whether the cl_mem's bytes are shared virtual memory, rather than a copy of the host's.
bool is_shared_virtual(const DeviceInfo &device, cl_mem memory);

/// Tells the driver which allocations a kernel may reach through pointers. It is needless if `has_fixed_buffers`.
void declare_addresses(const DeviceInfo &device, cl_kernel kernel, const std::vector<const void *> &addresses);

} // namespace oclkit::core

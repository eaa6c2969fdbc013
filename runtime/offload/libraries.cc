#include "offload/devices.hpp"
#include "offload/host_runtime.hpp"

#include <oclkit/mapped.h>

namespace oclkit::offload {
namespace {

Table &default_table() {
  if (const std::optional<int> device = device_for(-1)) return table_of(*device);
  throw Error("the program runs on the host, so it has no OpenCL queue or memory");
}

} // namespace

OCLKIT_OPENMP cl_command_queue oclkit_mapped_queue() {
  return or_stop("oclkit_mapped_queue", [] { return default_table().device.raw_queue(); });
}

OCLKIT_OPENMP cl_mem oclkit_mapped_memory(const void *pointer) {
  return or_stop("oclkit_mapped_memory", [&] {
    Table &table = default_table();
    const std::lock_guard lock(table.mutex);
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    const Mapping *mapping = table.overlapping(address, 1);
    if (mapping ? mapping->start.block->is_host() : table.shares_memory())
      throw Error("under 'unified_shared_memory' there are no buffers");
    const auto [block, offset] = mapping ? mapping->at(address) : table.at_address(address);
    if (!block || offset == static_cast<std::int64_t>(block->size()))
      throw Error("the pointer is to neither mapped memory nor the device's; for a section with gaps, Fortran passes "
                  "a copy");
    // Once the program has the cl_mem, it is too late to replace that with one whose address lasts.
    table.address_of({block});
    block->expose();
    return block->buffer().slice(offset, block->size() - offset).raw();
  });
}

} // namespace oclkit::offload

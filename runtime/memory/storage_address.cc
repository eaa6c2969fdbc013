// How a Storage comes to have an address that lasts.
#include "memory/storage.hpp"

#include "memory/transfer.hpp"

namespace oclkit::core {

char *Storage::address() {
  const std::lock_guard lock(mutex_);
  if (memory_.address) return memory_.address;
  owner_->backlog().close_batch();
  return memory_.address = ask_address(owner_->context(), get());
}

std::string Storage::why_address_cannot_be_fixed() const {
  const DeviceInfo &device = owner_->device();
  if (!can_fix_addresses(device)) return why_addresses_move(device);
  if (has_fixed_buffers(device) || !exposed_ || fixed_address_ || is_shared_virtual(device, get())) return {};
  return "the driver may move a cl_mem that was adopted, or handed out by raw() before address() was called";
}

char *Storage::fix_address() {
  AddressTable &table = owner_->addresses();
  const std::lock_guard lock(table.mutex);
  if (fixed_address_ || bytes_ == 0) return fixed_address_;
  const DeviceInfo &device = owner_->device();
  char *fixed = nullptr, *allocation = nullptr;
  if (!can_fix_addresses(device)) {
    fixed = table.reserve_placeholder(bytes_);
  } else if (const std::string problem = why_address_cannot_be_fixed(); !problem.empty()) {
    throw Error("this buffer has no address: " + problem + "; use a clone of it", CL_INVALID_MEM_OBJECT);
  } else if (has_fixed_buffers(device)) {
    fixed = address();
  } else if (exposed_) {
    fixed = allocation = const_cast<char *>(host_);
  } else {
    if (bytes_ > device.memory / 16) owner_->pool().clear();
    FixedMemory memory = table.allocate(bytes_);
    allocation = memory.allocation;
    fixed = memory.address;
    const std::lock_guard mapping(mutex_);
    if (mappings_.empty())
      move_to(std::move(memory));
    else
      next_memory_ = std::move(memory);
  }
  table.add(fixed, allocation, *this);
  pooled_ = false;
  note_address_taken();
  return fixed_address_ = fixed;
}

void Storage::move_to(FixedMemory fixed) {
  copy_buffer(owner_->queue(), get(), 0, fixed.handle.get(), 0, bytes_);
  views_.clear();
  memory_ = Memory(std::move(fixed.handle));
  allocation_ = std::move(fixed.owner);
  parent_ = fixed.parent;
  parent_offset_ = fixed.address - fixed.allocation;
  has_left_host_ = borrowed_;
}

} // namespace oclkit::core

#include "memory/storage.hpp"

#include "devices/trace.hpp"
#include "memory/transfer.hpp"
#include "process/settings.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

namespace oclkit::core {

std::shared_ptr<Storage> Storage::make(std::shared_ptr<PooledQueue> queue, std::size_t bytes) {
  require_driver();
  return {new Storage(std::move(queue), bytes), DeleteWhileRunning()};
}

// Our own allocation has an exact size, which AddressSanitizer can guard, and huge pages.
void Storage::allocate_on_host(Start start, const void *data) {
  constexpr std::size_t huge = std::size_t{4} << 20;
  const std::size_t alignment = std::max<std::size_t>(owner_->device().base_alignment, 128);
  void *block = nullptr;
  char *first = nullptr;
  if (has_address_sanitizer()) {
    if (posix_memalign(&block, alignment, bytes_) == 0) first = static_cast<char *>(std::memset(block, 0, bytes_));
  } else if ((block = start == Start::zeros ? std::calloc(bytes_ + alignment, 1) : std::malloc(bytes_ + alignment))) {
    first = static_cast<char *>(block) + (alignment - reinterpret_cast<std::uintptr_t>(block) % alignment);
  }
  if (!first)
    throw Error("there is no memory for a buffer of " + std::to_string(bytes_) + " bytes", CL_OUT_OF_HOST_MEMORY);
  std::unique_ptr<void, void (*)(void *)> owner(block, std::free);
  if (bytes_ >= huge) madvise(first - reinterpret_cast<std::uintptr_t>(first) % getpagesize(), bytes_, MADV_HUGEPAGE);
  if (start == Start::copy) {
    const TraceSpan span("transfer", "write", bytes_);
    std::memcpy(first, data, bytes_);
  }
  auto memory = create_buffer(owner_->context().get(), CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes_, first);
  check(clSetMemObjectDestructorCallback(
            memory.get(), [](cl_mem, void *freed) { std::free(freed); }, block),
        "clSetMemObjectDestructorCallback");
  static_cast<void>(owner.release());
  memory_ = Memory(std::move(memory));
  memory_.address = first;
}

std::shared_ptr<Storage> Storage::allocate(std::shared_ptr<PooledQueue> queue, std::size_t bytes, Start start,
                                           const void *data) {
  check_allocation(queue->device(), bytes);
  auto storage = make(std::move(queue), bytes);
  if (bytes == 0) return storage;
  PooledQueue &owner = *storage->owner_;
  const bool on_host = owner.device().runs_machine_code();
  // On the host, filling a new allocation at once beats queueing a write to an old one.
  if (!on_host || start != Start::copy) storage->memory_ = owner.pool().take(bytes);
  if (!storage->get() && on_host) {
    storage->allocate_on_host(start, data);
    storage->pooled_ = start != Start::copy && !has_address_sanitizer();
    return storage;
  }
  if (!storage->get()) {
    // Drivers allocate lazily, and would report a lack of memory only when it is too late to empty the pool.
    if (bytes > owner.device().memory / 16) owner.pool().clear();
    storage->memory_ = Memory(create_buffer(owner.context().get(), CL_MEM_READ_WRITE, bytes));
  }
  const char zero = 0;
  if (start == Start::zeros) fill_buffer(owner.queue(), storage->get(), 0, bytes, &zero, 1);
  if (start == Start::copy) owner.write(storage->get(), 0, bytes, data);
  storage->pooled_ = true;
  return storage;
}

std::shared_ptr<Storage> Storage::borrow(std::shared_ptr<PooledQueue> queue, std::size_t bytes, void *host) {
  check_allocation(queue->device(), bytes);
  auto storage = make(std::move(queue), bytes);
  if (bytes == 0) return storage;
  if (!host) throw Error("cannot borrow " + std::to_string(bytes) + " bytes at a null pointer", CL_INVALID_HOST_PTR);
  storage->memory_ =
      Memory(create_buffer(storage->owner_->context().get(), CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, host));
  storage->host_ = static_cast<const char *>(host);
  if (storage->owner_->device().runs_machine_code()) storage->memory_.address = static_cast<char *>(host);
  storage->borrowed_ = true;
  return storage;
}

std::shared_ptr<Storage> Storage::adopt(std::shared_ptr<PooledQueue> queue, cl_mem memory) {
  require_driver();
  if (OCLKIT_QUERY(cl_context, clGetMemObjectInfo, memory, CL_MEM_CONTEXT) != queue->context().get())
    throw Error("cannot adopt a cl_mem of another context than the device's", CL_INVALID_CONTEXT);
  cl_mem parent = OCLKIT_QUERY(cl_mem, clGetMemObjectInfo, memory, CL_MEM_ASSOCIATED_MEMOBJECT);
  cl_mem whole = parent ? parent : memory;
  auto storage = make(std::move(queue), OCLKIT_QUERY(std::size_t, clGetMemObjectInfo, whole, CL_MEM_SIZE));
  storage->memory_ = Memory(Handle<cl_mem>::share(whole));
  storage->exposed_ = true;
  if (OCLKIT_QUERY(cl_mem_flags, clGetMemObjectInfo, whole, CL_MEM_FLAGS) & CL_MEM_USE_HOST_PTR)
    storage->host_ = OCLKIT_QUERY(const char *, clGetMemObjectInfo, whole, CL_MEM_HOST_PTR);
  return storage;
}

Storage::~Storage() {
  PooledQueue &owner = *owner_;
  if (fixed_address_ || pointers.are_possible()) {
    const std::lock_guard lock(owner.addresses().mutex);
    note_destroyed(*this);
    if (fixed_address_) owner.addresses().remove(fixed_address_, *this);
  }
  views_.clear();
  if (borrowed_) {
    return_to_host();
    return;
  }
  // The driver keeps released memory for as long as queued commands have it as an argument.
  owner.backlog().charge(pooled_ ? owner.pool().give(std::move(memory_), bytes_, owner.device()) : bytes_);
  if (fixed_address_) release_after_queued(owner.queue(), {std::move(allocation_), std::move(memory_.handle)});
}

// Mapping is what brings the user's memory up to date. A fault stays for the next wait, which can throw it.
void Storage::return_to_host() noexcept {
  cl_command_queue queue = owner_->queue();
  close_batch(queue);
  cl_int status = CL_SUCCESS;
  if (has_left_host_)
    status = clEnqueueReadBuffer(queue, get(), CL_TRUE, 0, bytes_, const_cast<char *>(host_), 0, nullptr, nullptr);
  else if (void *mapped =
               clEnqueueMapBuffer(queue, get(), CL_TRUE, CL_MAP_READ, 0, bytes_, 0, nullptr, nullptr, &status))
    clEnqueueUnmapMemObject(queue, get(), mapped, 0, nullptr, nullptr);
  if (status != CL_SUCCESS && !owner_->backlog().wait_has_failed)
    report_lost(std::string("borrowed memory may be out of date: ") +
                (has_left_host_ ? "clEnqueueReadBuffer" : "clEnqueueMapBuffer") + " failed with " +
                status_name(status) + blame_kernels(status));
  clFinish(queue);
}

std::pair<cl_mem, std::uint64_t> Storage::part(std::size_t offset, std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  const auto found =
      std::find_if(views_.begin(), views_.end(), [&](const View &v) { return v.offset == offset && v.bytes == bytes; });
  if (found != views_.end()) {
    views_.splice(views_.begin(), views_, found);
  } else {
    if (const DeviceInfo &device = owner_->device(); offset % device.base_alignment != 0)
      throw Error("a slice starts at byte " + std::to_string(offset) + ", but " + device.name +
                      " needs a multiple of " + std::to_string(device.base_alignment) +
                      "; pass the whole buffer and an offset",
                  CL_MISALIGNED_SUB_BUFFER_OFFSET);
    const cl_buffer_region region{parent_offset_ + offset, bytes};
    views_.push_front({offset, bytes,
                       Memory(OCLKIT_CREATE(clCreateSubBuffer, parent_ ? parent_ : get(), 0,
                                            CL_BUFFER_CREATE_TYPE_REGION, &region))});
    constexpr std::size_t most_views = 1024;
    if (views_.size() > most_views && !exposed_) views_.pop_back();
  }
  return {views_.front().memory.handle.get(), views_.front().memory.serial};
}

void *Storage::map(std::size_t offset, std::size_t bytes, bool for_writing) {
  cl_command_queue queue = owner_->queue();
  void *mapped = nullptr;
  // A driver may move all of a slab to map one block, while kernels use the others.
  std::shared_ptr<void> copy;
  if (parent_ && !has_left_host_ && bytes != 0) {
    static constexpr std::align_val_t alignment{4096};
    copy.reset(::operator new(bytes, alignment), [](void *block) { ::operator delete(block, alignment); });
  }
  if (copy || (has_left_host_ && bytes != 0))
    read_buffer(queue, get(), true, offset, bytes, mapped = copy ? copy.get() : const_cast<char *>(host_) + offset);
  else
    mapped = map_buffer(queue, get(), CL_MAP_READ | (for_writing ? CL_MAP_WRITE : 0), offset, bytes);
  if (!mapped) return nullptr;
  if (for_writing) note_mapped(*this, offset, bytes, mapped);
  const std::lock_guard lock(mutex_);
  mappings_.push_back({mapped, offset, bytes, for_writing, std::move(copy)});
  return mapped;
}

void Storage::unmap(void *mapped) {
  if (!driver_usable()) return;
  std::unique_lock lock(mutex_);
  const auto found = std::find_if(mappings_.rbegin(), mappings_.rend(),
                                  [&](const Mapped &mapping) { return mapping.address == mapped; });
  if (found == mappings_.rend()) throw Error("this memory is not mapped");
  const Mapped mapping = std::move(*found);
  mappings_.erase(std::next(found).base());
  if (!has_left_host_ && !mapping.copy)
    unmap_buffer(owner_->queue(), get(), mapped);
  else if (mapping.for_writing)
    owner_->write(get(), mapping.offset, mapping.bytes, mapped);
  if (mappings_.empty() && next_memory_.handle) move_to(std::exchange(next_memory_, {}));
  lock.unlock();
  note_host_write(*this, mapping.offset, mapping.for_writing ? mapping.bytes : 0);
}

bool Storage::is_mapped() {
  const std::lock_guard lock(mutex_);
  return !mappings_.empty();
}

} // namespace oclkit::core

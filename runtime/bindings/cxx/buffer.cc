#include "launch/session.hpp"
#include "memory/transfer.hpp"
#include "queues/drain.hpp"
#include "queues/in_use.hpp"

namespace oclkit {
namespace {

using core::Access;
using core::Storage;

std::size_t bytes_for(const Device &device, Element element, std::size_t count) {
  std::size_t bytes = 0;
  if (element.size == 0) throw Error("a buffer's elements cannot have size 0");
  if (__builtin_mul_overflow(count, element.size, &bytes))
    throw Error("a buffer of " + std::to_string(count) + " elements of " + std::to_string(element.size) +
                    " bytes is over the limit of " + std::to_string(device.max_buffer_size()) +
                    " bytes for one buffer on " + device.name(),
                CL_INVALID_BUFFER_SIZE);
  return bytes;
}

} // namespace

RawBuffer::RawBuffer(const Device &device, Element element, std::size_t count, const void *data)
    : storage_(Storage::allocate(Access::session(device), bytes_for(device, element, count),
                                 data ? Storage::Start::copy : Storage::Start::zeros, data)),
      count_(count), element_(element) {
  storage_->pointers.element = element;
  if (data) core::check_host_write(*storage_, 0, size_bytes(), data, size_bytes());
}

RawBuffer RawBuffer::uninitialized(const Device &device, Element element, std::size_t count) {
  RawBuffer buffer(element);
  buffer.storage_ =
      Storage::allocate(Access::session(device), bytes_for(device, element, count), Storage::Start::anything);
  buffer.count_ = count;
  buffer.storage_->pointers.element = element;
  return buffer;
}

RawBuffer RawBuffer::borrow(const Device &device, Element element, std::size_t count, void *data) {
  RawBuffer buffer(element);
  buffer.storage_ = Storage::borrow(Access::session(device), bytes_for(device, element, count), data);
  buffer.count_ = count;
  buffer.storage_->pointers.element = element;
  core::note_host_write(*buffer.storage_, 0, buffer.size_bytes());
  return buffer;
}

RawBuffer RawBuffer::adopt(const Device &device, Element element, cl_mem memory) {
  RawBuffer buffer(element);
  buffer.storage_ = Storage::adopt(Access::session(device), memory);
  const auto bytes = OCLKIT_QUERY(std::size_t, clGetMemObjectInfo, memory, CL_MEM_SIZE);
  if (bytes % bytes_for(device, element, 1) != 0)
    throw Error("a cl_mem of " + std::to_string(bytes) + " bytes does not hold whole elements of " +
                std::to_string(element.size) + " bytes");
  if (buffer.storage_->get() != memory)
    buffer.start_ = OCLKIT_QUERY(std::size_t, clGetMemObjectInfo, memory, CL_MEM_OFFSET);
  buffer.count_ = bytes / element.size;
  if (buffer.start_ % element.size == 0) buffer.storage_->pointers.element = element;
  return buffer;
}

Device RawBuffer::device() const {
  if (!storage_)
    throw Error("this Buffer is on no device: it was never allocated, or has been moved from", CL_INVALID_MEM_OBJECT);
  return Access::device(std::static_pointer_cast<core::Session>(storage_->owner()));
}

void RawBuffer::check_whole(const char *action, std::size_t count) const {
  if (count != size())
    throw Error(std::string(action) + ": the buffer has " + std::to_string(size()) +
                " elements, but the other side has " + std::to_string(count) +
                "; for a part, give an offset or take a slice");
}

void RawBuffer::check_part(const char *action, std::size_t offset, std::size_t count) const {
  refuse_section(action);
  if (offset > size() || count > size() - offset)
    throw Error(std::string(action) + ": " + std::to_string(count) + " elements at offset " + std::to_string(offset) +
                " do not fit in a buffer of " + std::to_string(size()));
}

RawBuffer RawBuffer::slice(std::size_t offset, std::size_t count) const {
  check_part("slice", offset, count);
  RawBuffer part = *this;
  part.start_ += offset * element_.size;
  part.count_ = count;
  part.shape_ = nullptr;
  return part;
}

void RawBuffer::check_array(const char *action, std::size_t count, std::size_t length) {
  if (count > length)
    throw Error(std::string(action) + ": the count is " + std::to_string(count) + ", but the array has " +
                std::to_string(length) + " elements; a count is of elements, not bytes, and comes before the offset");
}

void RawBuffer::read(void *data, std::size_t count, std::size_t offset, Event *event,
                     const std::shared_ptr<const void> &owner) const {
  check_part("read", offset, count);
  if (!storage_) return;
  core::Command command;
  core::read_buffer(storage_->owner()->queue(), storage_->get(), !event, start_ + offset * element_.size,
                    count * element_.size, data, {0, nullptr, event ? command.last.out() : nullptr});
  if (!event) return;
  if (owner) core::keep_until_ended(command.last.get(), owner);
  const core::Handle<cl_event> started = command.last;
  try {
    *event = Access::event(std::move(command));
  } catch (...) {
    core::drain(started.get());
    throw;
  }
  if (!owner) Access::guard(*event);
}

void RawBuffer::write(const void *data, std::size_t count, std::size_t offset, Event *event) {
  check_part("write", offset, count);
  if (!storage_) return;
  if (!data && count != 0) throw Error("write: the host pointer is null");
  core::PooledQueue &owner = *storage_->owner();
  const std::size_t at = start_ + offset * element_.size, bytes = count * element_.size;
  core::check_host_write(*storage_, at, bytes, data, bytes);
  if (!event) return owner.write(storage_->get(), at, bytes, data);
  core::Command command;
  core::write_buffer_copy(owner.queue(), storage_->get(), at, bytes, data, {0, nullptr, command.last.out()});
  *event = Access::event(std::move(command));
}

void RawBuffer::fill(const void *value) {
  refuse_section("fill");
  if (!storage_) return;
  core::check_host_write(*storage_, start_, size_bytes(), value, element_.size);
  core::fill_buffer(storage_->owner()->queue(), storage_->get(), start_, size_bytes(), value, element_.size);
}

void RawBuffer::copy_from(const RawBuffer &source) {
  refuse_section("copy_from"), source.refuse_section("copy_from");
  check_whole("copy_from", source.size());
  if (source.element_.size != element_.size) throw Error("copy_from: the two buffers have different element types");
  if (empty()) return;
  const core::PooledQueue &from = *source.storage_->owner(), &to = *storage_->owner();
  if (from.context().get() != to.context().get()) {
    const Mapping<const char> values(source);
    return write(values.data(), size());
  }
  if (Storage::overlap(*source.storage_, source.start_, size_bytes(), *storage_, start_, size_bytes()))
    throw Error("copy_from: the source and the target overlap", CL_MEM_COPY_OVERLAP);
  if (from.queue() != to.queue()) core::finish(from.queue());
  core::copy_buffer(to.queue(), source.storage_->get(), source.start_, storage_->get(), start_, size_bytes());
  core::note_copy(*source.storage_, source.start_, *storage_, start_, size_bytes());
  if (from.queue() != to.queue()) core::finish(to.queue());
}

void *RawBuffer::map(bool for_writing) const {
  refuse_section("map");
  return storage_ ? storage_->map(start_, size_bytes(), for_writing) : nullptr;
}

void RawBuffer::unmap(void *mapped) const noexcept {
  try {
    if (mapped) storage_->unmap(mapped);
  } catch (const std::exception &error) {
    core::report_lost(std::string("changes to mapped memory may be lost: ") + error.what());
  }
}

void *RawBuffer::address() const {
  refuse_section("address");
  if (!storage_) return nullptr;
  core::require_driver();
  return static_cast<core::Session &>(*storage_->owner()).address_of(*storage_) + start_;
}

cl_mem RawBuffer::raw() const {
  refuse_section("raw");
  if (!storage_) return nullptr;
  storage_->expose();
  return storage_->view(start_, size_bytes()).first;
}

} // namespace oclkit

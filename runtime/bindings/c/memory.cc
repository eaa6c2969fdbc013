#include "bindings/c/boundary.hpp"

using namespace oclkit;

namespace {

// Most such sizes are a signed integer that has wrapped around.
std::size_t not_negative(std::size_t number, const char *what) {
  if (const auto with_sign = static_cast<std::ptrdiff_t>(number); with_sign < 0)
    throw Error(std::string("the ") + what + " is negative: " + std::to_string(with_sign));
  return number;
}

// Returns where the transfer starts.
std::size_t check_transfer(const std::string &action, const RawBuffer &buffer, const void *data, std::size_t count,
                           const std::size_t *offset) {
  if (not_negative(count, "count") != 0 && !data) throw Error(action + ": the host pointer is null");
  if (!offset && count != buffer.size() && !buffer.shape().is_section)
    throw Error(action + ": the buffer has " + std::to_string(buffer.size()) + " elements, but the host's side has " +
                std::to_string(count) + "; for a part, give an offset");
  return offset ? not_negative(*offset, "offset") : 0;
}

} // namespace

oclkit_status oclkit_create_memory(oclkit_memory **memory, oclkit_device *device, const oclkit_type *type,
                                   std::size_t count, const void *data) {
  return c::guarded([&] {
    c::required(memory, "the place for the buffer");
    const Element element = c::element_from(*c::required(type, "the type"));
    *memory = static_cast<oclkit_memory *>(
        c::new_handle(RawBuffer(c::device_of(device), element, not_negative(count, "count"), data)));
  });
}

oclkit_status oclkit_slice_memory(oclkit_memory **part, oclkit_memory *memory, std::size_t offset, std::size_t count) {
  return c::guarded([&] {
    c::required(part, "the place for the slice");
    *part = static_cast<oclkit_memory *>(
        c::new_handle(c::buffer_of(memory).slice(not_negative(offset, "offset"), not_negative(count, "count"))));
  });
}

oclkit_status oclkit_shape_memory(oclkit_memory **view, oclkit_memory *memory, std::size_t rank,
                                  const std::int64_t *extents) {
  return c::guarded([&] {
    c::required(view, "the place for the view");
    *view = static_cast<oclkit_memory *>(c::new_handle(c::buffer_of(memory).shaped(c::numbers_from(extents, rank))));
  });
}

oclkit_status oclkit_section_memory(oclkit_memory **view, oclkit_memory *memory, std::size_t rank,
                                    const std::int64_t *triplets) {
  return c::guarded([&] {
    c::required(view, "the place for the view");
    const std::vector<std::int64_t> numbers = c::numbers_from(triplets, 3 * rank);
    std::vector<Triplet> list;
    for (std::size_t at = 0; at < numbers.size(); at += 3)
      list.push_back({numbers[at], numbers[at + 1], numbers[at + 2]});
    *view = static_cast<oclkit_memory *>(c::new_handle(c::buffer_of(memory).section(list)));
  });
}

oclkit_status oclkit_read_memory(oclkit_memory *memory, void *data, std::size_t count, const std::size_t *offset) {
  return c::guarded([&] {
    const RawBuffer buffer = c::buffer_of(memory);
    buffer.read(data, count, check_transfer("read", buffer, data, count, offset));
  });
}

oclkit_status oclkit_write_memory(oclkit_memory *memory, const void *data, std::size_t count,
                                  const std::size_t *offset) {
  return c::guarded([&] {
    RawBuffer buffer = c::buffer_of(memory);
    buffer.write(data, count, check_transfer("write", buffer, data, count, offset));
  });
}

oclkit_status oclkit_fill_memory(oclkit_memory *memory, const void *element) {
  return c::guarded([&] { c::buffer_of(memory).fill(c::required(element, "the value")); });
}

oclkit_status oclkit_copy_memory(oclkit_memory *target, oclkit_memory *source) {
  return c::guarded([&] {
    RawBuffer to = c::buffer_of(target);
    const RawBuffer from = c::buffer_of(source);
    if (!holds(from.element(), to.element())) throw Error("copy_from: the two buffers have different element types");
    to.copy_from(from);
  });
}

std::size_t oclkit_memory_size(oclkit_memory *memory) {
  std::size_t size = 0;
  if (memory) c::guarded([&] { size = c::buffer_of(memory).size(); });
  return size;
}

oclkit_status oclkit_raw_memory(oclkit_memory *memory, cl_mem *raw) {
  return c::guarded([&] { *c::required(raw, "the place for the cl_mem") = c::buffer_of(memory).raw(); });
}

oclkit_status oclkit_memory_address(oclkit_memory *memory, void **address) {
  return c::guarded([&] { *c::required(address, "the place for the address") = c::buffer_of(memory).address(); });
}

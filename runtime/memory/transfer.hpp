// Buffers and the one transfer path, on raw handles. Sizes and offsets are bytes, and zero bytes is no error.
#pragma once

#include "devices/devices.hpp"
#include "devices/handle.hpp"

namespace oclkit::core {

/// Throws an Error with both numbers if one buffer on `device` cannot be that large.
void check_allocation(const DeviceInfo &device, std::size_t bytes);

/// An empty buffer is really one byte long.
Handle<cl_mem> create_buffer(cl_context context, cl_mem_flags flags, std::size_t bytes, const void *host = nullptr);

/// A large transfer that blocks and asks for no event is staged, where that is faster. One that does not block
/// borrows `host` until it has run. A blocking read is a wait in the sense of wait.hpp.
void write_buffer(cl_command_queue queue, cl_mem buffer, bool blocking, std::size_t offset, std::size_t bytes,
                  const void *host, const Order &order = {});
void read_buffer(cl_command_queue queue, cl_mem buffer, bool blocking, std::size_t offset, std::size_t bytes,
                 void *host, const Order &order = {});

/// Does not block, and takes a copy of `host` first.
void write_buffer_copy(cl_command_queue queue, cl_mem buffer, std::size_t offset, std::size_t bytes, const void *host,
                       const Order &order = {});

void copy_buffer(cl_command_queue queue, cl_mem from, std::size_t from_offset, cl_mem to, std::size_t to_offset,
                 std::size_t bytes, const Order &order = {});

/// The pattern may have any size that divides `bytes`. The queue must be in-order.
void fill_buffer(cl_command_queue queue, cl_mem buffer, std::size_t offset, std::size_t bytes, const void *pattern,
                 std::size_t pattern_size, const Order &order = {});

/// Blocks, and is a wait. Null for zero bytes.
void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_map_flags flags, std::size_t offset, std::size_t bytes);
void unmap_buffer(cl_command_queue queue, cl_mem buffer, void *mapped);

} // namespace oclkit::core

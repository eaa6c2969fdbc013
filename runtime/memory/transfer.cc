#include "memory/transfer.hpp"

#include "devices/trace.hpp"
#include "memory/addressing.hpp"
#include "memory/batched_transfer.hpp"
#include "memory/staging.hpp"
#include "queues/backlog.hpp"
#include "queues/in_use.hpp"
#include "queues/wait.hpp"

#include <algorithm>
#include <optional>

namespace oclkit::core {
namespace {

// Says with numbers what the driver says only with CL_INVALID_VALUE.
void check_fits(cl_mem buffer, std::size_t offset, std::size_t bytes, const char *call) {
  const auto size = OCLKIT_QUERY(std::size_t, clGetMemObjectInfo, buffer, CL_MEM_SIZE);
  if (offset > size || bytes > size - offset)
    throw Error("cannot transfer " + std::to_string(bytes) + " bytes at offset " + std::to_string(offset) +
                    ": the buffer has " + std::to_string(size) + " bytes",
                CL_INVALID_VALUE, call);
}

bool stage(bool to_device, cl_command_queue queue, cl_mem buffer, std::size_t offset, std::size_t bytes, void *host,
           const Order &order, const char *call) {
  const auto context = Context::find(OCLKIT_QUERY(cl_context, clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT),
                                     OCLKIT_QUERY(cl_device_id, clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE));
  if (!context || context->device().unified_memory || context->device().is_cpu()) return false;
  if ((OCLKIT_QUERY(cl_mem_flags, clGetMemObjectInfo, buffer, CL_MEM_FLAGS) & CL_MEM_USE_HOST_PTR) &&
      !is_shared_virtual(context->device(), buffer))
    return false;
  check_fits(buffer, offset, bytes, call);
  if (order.count != 0) check(clWaitForEvents(order.count, order.after), "clWaitForEvents");
  const TraceSpan span("transfer", to_device ? "write" : "read", bytes);
  return context->staging().transfer(to_device, queue, buffer, offset, bytes, host);
}

void transfer(bool to_device, cl_command_queue queue, cl_mem buffer, bool blocking, std::size_t offset,
              std::size_t bytes, void *host, const Order &order) {
  require_driver();
  if (bytes == 0) {
    enqueue_nothing(queue, order);
    if (blocking && (!to_device || order.count != 0)) finish_commands(queue);
    return;
  }
  const char *call = to_device ? "clEnqueueWriteBuffer" : "clEnqueueReadBuffer";
  if (!host) throw Error("cannot transfer " + std::to_string(bytes) + " bytes: the host pointer is null");
  // A write may return as soon as the driver has copied the data, so it says nothing about earlier commands.
  std::optional<Waiting> waiting;
  if (blocking && !to_device) waiting.emplace(queue);
  const auto succeeded = [&] {
    if (waiting) waiting->succeeded();
  };
  const TransferEnd on_device{buffer, offset}, on_host{nullptr, 0, host};
  if (copy_in_batch(queue, to_device ? on_host : on_device, to_device ? on_device : on_host, bytes, order)) {
    if (blocking) finish_commands(queue);
    return succeeded();
  }
  if (blocking) close_batch(queue);
  if (blocking && !order.event && bytes >= Staging::threshold &&
      stage(to_device, queue, buffer, offset, bytes, host, order, call))
    return succeeded();
  const TracedCommand command(order.event);
  const auto enqueue = [&](auto function) {
    return function(queue, buffer, blocking, offset, bytes, host, order.count, order.list(), command.event());
  };
  const cl_int status = to_device ? enqueue(clEnqueueWriteBuffer) : enqueue(clEnqueueReadBuffer);
  if (status == CL_INVALID_VALUE) check_fits(buffer, offset, bytes, call);
  check(status, call);
  command.enqueued("transfer", to_device ? "write" : "read", bytes);
  succeeded();
  if (!waiting) note_command(queue, order);
}

} // namespace

void check_allocation(const DeviceInfo &device, std::size_t bytes) {
  if (bytes > device.max_allocation)
    throw Error("a buffer of " + std::to_string(bytes) + " bytes is over the limit of " +
                    std::to_string(device.max_allocation) + " bytes for one buffer on " + device.name,
                CL_INVALID_BUFFER_SIZE);
}

Handle<cl_mem> create_buffer(cl_context context, cl_mem_flags flags, std::size_t bytes, const void *host) {
  if (bytes == 0)
    return OCLKIT_CREATE(clCreateBuffer, context, flags & ~(CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR), 1, nullptr);
  // NVIDIA's driver grants any size, and fails at the first use. Old programs rely on sizes above its stated limit.
  if (constexpr std::size_t always_fits = 128 << 20; bytes > always_fits)
    if (const DeviceInfo device = describe(devices_of(context).front()); bytes > device.memory)
      check_allocation(device, bytes);
  const auto create = [&] { return OCLKIT_CREATE(clCreateBuffer, context, flags, bytes, const_cast<void *>(host)); };
  try {
    if (!(flags & CL_MEM_COPY_HOST_PTR)) return create();
    const TraceSpan span("transfer", "write", bytes);
    return create();
  } catch (const Error &error) {
    if (error.code() == CL_INVALID_BUFFER_SIZE) check_allocation(describe(devices_of(context).front()), bytes);
    throw Error("a buffer of " + std::to_string(bytes) + " bytes: " + error.what(), error.code(), error.call());
  }
}

void write_buffer(cl_command_queue queue, cl_mem buffer, bool blocking, std::size_t offset, std::size_t bytes,
                  const void *host, const Order &order) {
  transfer(true, queue, buffer, blocking, offset, bytes, const_cast<void *>(host), order);
}

void read_buffer(cl_command_queue queue, cl_mem buffer, bool blocking, std::size_t offset, std::size_t bytes,
                 void *host, const Order &order) {
  transfer(false, queue, buffer, blocking, offset, bytes, host, order);
  if (!blocking) return;
  release_ended();
  collect_reports(queue);
}

void write_buffer_copy(cl_command_queue queue, cl_mem buffer, std::size_t offset, std::size_t bytes, const void *host,
                       const Order &order) {
  if (bytes == 0) return enqueue_nothing(queue, order);
  const auto copy = std::make_shared<const std::string>(static_cast<const char *>(host), bytes);
  if (Backlog *backlog = Backlog::find(queue)) backlog->charge(bytes);
  Handle<cl_event> event;
  write_buffer(queue, buffer, false, offset, bytes, copy->data(), {order.count, order.after, event.out()});
  keep_until_ended(event.get(), copy);
  if (order.event) *order.event = event.detach();
}

void copy_buffer(cl_command_queue queue, cl_mem from, std::size_t from_offset, cl_mem to, std::size_t to_offset,
                 std::size_t bytes, const Order &order) {
  require_driver();
  if (bytes == 0) return enqueue_nothing(queue, order);
  if (copy_in_batch(queue, {from, from_offset}, {to, to_offset}, bytes, order)) return;
  const TracedCommand command(order.event);
  check(clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, bytes, order.count, order.list(), command.event()),
        "clEnqueueCopyBuffer");
  command.enqueued("transfer", "copy", bytes);
  note_command(queue, order);
}

void fill_buffer(cl_command_queue queue, cl_mem buffer, std::size_t offset, std::size_t bytes, const void *pattern,
                 std::size_t pattern_size, const Order &order) {
  require_driver();
  if (bytes == 0) return enqueue_nothing(queue, order);
  if (fill_in_batch(queue, {buffer, offset}, bytes, pattern, pattern_size, order)) return;
  const auto *first = static_cast<const char *>(pattern);
  if (std::all_of(first, first + pattern_size, [&](char byte) { return byte == *first; })) {
    const std::uint32_t word = 0x01010101U * static_cast<unsigned char>(*first);
    if (pattern_size != sizeof word && (offset | bytes) % sizeof word == 0)
      return fill_buffer(queue, buffer, offset, bytes, &word, sizeof word, order);
    if ((offset | bytes) % sizeof word != 0) pattern_size = 1;
  }
  constexpr std::size_t largest_pattern = 128;
  if (pattern_size <= largest_pattern && (pattern_size & (pattern_size - 1)) == 0 && offset % pattern_size == 0) {
    const TracedCommand command(order.event);
    check(clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, bytes, order.count, order.list(),
                              command.event()),
          "clEnqueueFillBuffer");
    command.enqueued("transfer", "fill", bytes);
    return note_command(queue, order);
  }
  // OpenCL has no such pattern: write one element, and keep doubling it.
  write_buffer_copy(queue, buffer, offset, pattern_size, pattern, {order.count, order.after, nullptr});
  for (std::size_t done = pattern_size; done < bytes; done *= 2)
    copy_buffer(queue, buffer, offset, buffer, offset + done, std::min(done, bytes - done));
  enqueue_nothing(queue, {0, nullptr, order.event});
}

void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_map_flags flags, std::size_t offset, std::size_t bytes) {
  require_driver();
  finish(queue);
  if (bytes == 0) return nullptr;
  close_batch(queue);
  const TracedCommand command(nullptr);
  cl_int status = CL_SUCCESS;
  void *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, offset, bytes, 0, nullptr, command.event(), &status);
  check(status, "clEnqueueMapBuffer");
  command.enqueued("transfer", "map", bytes);
  return mapped;
}

void unmap_buffer(cl_command_queue queue, cl_mem buffer, void *mapped) {
  if (!mapped || !driver_usable()) return;
  check(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, nullptr, nullptr), "clEnqueueUnmapMemObject");
  note_command(queue, {});
}

} // namespace oclkit::core

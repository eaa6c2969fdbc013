// Buffers, transfers and launches.
#include "arguments.hpp"
#include "compat/common/ranges.hpp"
#include "launch/enqueue.hpp"
#include "memory/transfer.hpp"
#include "oclwrapper/session.h"
#include "queues/wait.hpp"

#include <algorithm>
#include <cstdio>

namespace oclkit_wrapper {
namespace {

using oclkit::compat::grid_of;

core::Order order_of(const Events &events) { return {static_cast<cl_uint>(events.count), events.after, events.event}; }

/// Returns false if the range is empty.
bool enqueue(cl_command_queue queue, cl_kernel kernel, const core::Grid &grid, const core::Order &order) {
  require_kernel(kernel);
  if (grid.empty()) std::fputs("WARNING: the global range is 0, so the kernel does not run\n", stderr);
  try {
    core::enqueue_kernel(queue, kernel, grid, order);
  } catch (const Error &error) {
    if (KnownKernel *known = KnownKernel::find(kernel); known && error.code() == CL_INVALID_KERNEL_ARGS)
      known->blame_unset();
    throw;
  }
  return !grid.empty();
}

} // namespace

cl_mem make_buffer(cl_context context, cl_mem_flags flags, std::size_t bytes, const void *host) {
  check_sign(bytes, "the size of the buffer", " bytes");
  if (host && !(flags & CL_MEM_USE_HOST_PTR)) flags |= CL_MEM_COPY_HOST_PTR;
  return guarded([&] { return core::create_buffer(context, flags, bytes, host).detach(); });
}

void transfer(Direction direction, cl_command_queue queue, cl_mem buffer, bool blocking, std::size_t offset,
              std::size_t bytes, const void *host, const Events &events) {
  check_sign(bytes, "the size of the transfer", " bytes");
  if (!buffer) refuse("cannot transfer: the buffer has not been made", CL_INVALID_MEM_OBJECT);
  guarded([&] {
    if (direction == Direction::write)
      core::write_buffer(queue, buffer, blocking, offset, bytes, host, order_of(events));
    else
      core::read_buffer(queue, buffer, blocking, offset, bytes, const_cast<void *>(host), order_of(events));
  });
}

void launch(cl_command_queue queue, cl_kernel kernel, Sizes offset, Sizes global, Sizes local, const Events &events) {
  guarded([&] { enqueue(queue, kernel, grid_of(offset, global, local), order_of(events)); });
}

float run(cl_command_queue queue, cl_kernel kernel, Sizes global, Sizes local) {
  return guarded([&] {
    core::Handle<cl_event> event;
    const bool ran = enqueue(queue, kernel, grid_of({}, global, local), {0, nullptr, event.out()});
    const cl_event raw = event.get();
    core::wait(1, &raw);
    return ran ? static_cast<float>(core::event_milliseconds(raw)) : 0.0F;
  });
}

// cl::Event::wait goes straight to the driver, so this may be the first to learn that a C kernel has stopped.
cl_int failure_of(cl_event event) {
  return guarded([&] {
    const auto status = OCLKIT_QUERY(cl_int, clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
    if (status == CL_COMPLETE) core::wait(1, &event);
    return std::min(status, CL_SUCCESS);
  });
}

double milliseconds(cl_event event) {
  return guarded([&] { return core::event_milliseconds(event); });
}

std::size_t work_group_value(cl_command_queue queue, cl_kernel kernel, cl_kernel_work_group_info name) {
  if (!kernel) return 0;
  return guarded([&] {
    const auto device = OCLKIT_QUERY(cl_device_id, clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE);
    return OCLKIT_QUERY(std::size_t, clGetKernelWorkGroupInfo, kernel, device, name);
  });
}

} // namespace oclkit_wrapper

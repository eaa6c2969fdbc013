// Buffers, transfers and launches.
#include "compat/common/ranges.hpp"
#include "launch/enqueue.hpp"
#include "memory/transfer.hpp"
#include "queues/in_use.hpp"
#include "queues/wait.hpp"
#include "session.hpp"

namespace oclalgo::detail {
namespace {

core::Order order_of(const Order &order) {
  for (std::size_t i = 0; i < order.count; ++i)
    if (!order.after[i])
      throw Error("an event to wait for is null: its future may have been moved from", CL_INVALID_EVENT_WAIT_LIST);
  return {static_cast<cl_uint>(order.count), order.after, order.event};
}

} // namespace

cl_mem create_buffer(cl_context context, cl_mem_flags flags, std::size_t count, std::size_t element_size,
                     const void *host, const Owner &owner) {
  std::size_t bytes = 0;
  if (__builtin_mul_overflow(count, element_size, &bytes))
    throw Error("a buffer cannot have " + std::to_string(static_cast<std::ptrdiff_t>(count)) + " elements",
                CL_INVALID_BUFFER_SIZE);
  auto buffer = core::create_buffer(context, flags, bytes, host);
  if (flags & CL_MEM_USE_HOST_PTR) {
    auto held = std::make_unique<Owner>(owner);
    const auto let_go = [](cl_mem, void *data) { delete static_cast<Owner *>(data); };
    core::check(clSetMemObjectDestructorCallback(buffer.get(), let_go, held.get()), "clSetMemObjectDestructorCallback");
    static_cast<void>(held.release());
  }
  return buffer.detach();
}

void write(cl_command_queue queue, cl_mem buffer, bool blocking, std::size_t offset, std::size_t bytes,
           const void *host, const Order &order) {
  core::write_buffer(queue, buffer, blocking, offset, bytes, host, order_of(order));
}

void read(cl_command_queue queue, cl_mem buffer, bool blocking, std::size_t offset, std::size_t bytes, void *host,
          const Order &order) {
  core::read_buffer(queue, buffer, blocking, offset, bytes, host, order_of(order));
}

void set_argument(cl_kernel kernel, cl_uint index, std::size_t size, const void *value) {
  core::set_argument(kernel, index, size, value);
}

void launch(cl_command_queue queue, cl_kernel kernel, Sizes offset, Sizes global, Sizes local, const Order &order) {
  if (!kernel) throw Error("the task has no kernel: it may have been cleared", CL_INVALID_KERNEL);
  core::enqueue_kernel(queue, kernel, oclkit::compat::grid_of(offset, global, local), order_of(order));
}

void wait(cl_event event) { core::wait(1, &event); }

void hold_until(cl_event event, Owner owner) noexcept {
  if (core::driver_usable()) core::keep_until_ended(event, owner);
}

std::string status_text(cl_int status) { return core::status_name(status); }

} // namespace oclalgo::detail

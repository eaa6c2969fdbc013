#include "modules/state_buffer.hpp"

#include "format/abi.h"
#include "memory/transfer.hpp"
#include "modules/output.hpp"
#include "queues/backlog.hpp"
#include "queues/grid.hpp"

#include <algorithm>
#include <cstring>
#include <optional>

namespace oclkit::core {

StateBuffer::StateBuffer(const Context &context, const format::State &layout, std::string_view initial,
                         cl_kernel initialiser)
    : layout_(layout), context_(context.get()) {
  if (layout.size > context.device().max_allocation)
    throw Error("the module's variables, heap and output take " + std::to_string(layout.size) +
                    " bytes, over the limit of " + std::to_string(context.device().max_allocation) + " on " +
                    context.device().name + "; see oclcc --heap-size and --printf-size",
                CL_INVALID_BUFFER_SIZE);
  memory_ = create_buffer(context.get(), CL_MEM_READ_WRITE, layout.size);
  // A queue of its own, since the user's may be out of order, or held back.
  const auto queue = OCLKIT_CREATE(clCreateCommandQueue, context.get(), context.device().id, 0);
  const char zero = 0;
  fill_buffer(queue.get(), get(), 0, layout.size, &zero, 1);
  write_buffer(queue.get(), get(), true, 0, initial.size(), initial.data());
  std::optional<UsingCompiler> compiler;
  if (initialiser) {
    compiler.emplace();
    cl_mem memory = get();
    check(clSetKernelArg(initialiser, 0, sizeof(cl_mem), &memory), "clSetKernelArg");
    Grid once;
    once.local = {1, 1, 1};
    enqueue_grid(queue.get(), initialiser, {}, once, {});
  }
  check(clFinish(queue.get()), "clFinish");
}

void StateBuffer::note(cl_command_queue queue, const std::string &kernel, Ticket ticket) {
  if (launched_.empty()) first_ = ticket;
  launchers_.insert(launching_thread());
  if (std::find(launched_.begin(), launched_.end(), kernel) == launched_.end()) launched_.push_back(kernel);
  expect_report(queue, shared_from_this(), ticket);
}

void StateBuffer::expose(const std::string &kernel) {
  const std::lock_guard lock(mutex_);
  if (exposed_.empty()) expect_reports_in(context_, weak_from_this());
  if (std::find(exposed_.begin(), exposed_.end(), kernel) == exposed_.end()) exposed_.push_back(kernel);
}

bool StateBuffer::is_awaited() {
  const std::lock_guard lock(mutex_);
  return !launched_.empty();
}

void StateBuffer::report(cl_command_queue queue) {
  const std::lock_guard lock(mutex_);
  // An event's wait must not wait for later commands that only the program can release. Their launches stay noted.
  Handle<cl_command_queue> bypass;
  if (Backlog *backlog = Backlog::find(queue); backlog && backlog->is_held()) {
    const auto device = OCLKIT_QUERY(cl_device_id, clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE);
    bypass = OCLKIT_CREATE(clCreateCommandQueue, context_, device, 0);
    expect_report(queue, shared_from_this(), next_ticket());
  }
  cl_command_queue carrier = bypass ? bypass.get() : queue;
  const auto read = [&](std::size_t offset, std::size_t bytes, void *host) {
    check(clEnqueueReadBuffer(carrier, get(), CL_TRUE, offset, bytes, host, 0, nullptr, nullptr),
          "clEnqueueReadBuffer");
  };
  // On an out-of-order queue, other kernels may still be writing here.
  if (OCLKIT_QUERY(cl_command_queue_properties, clGetCommandQueueInfo, carrier, CL_QUEUE_PROPERTIES) &
      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
    check(clFinish(queue), "clFinish");
  oclkit_state_header header{};
  read(0, sizeof header, &header);
  std::string kernels;
  for (const std::string &name : launched_.empty() ? exposed_ : launched_)
    kernels += (kernels.empty() ? "" : " or ") + name;
  const std::set<pid_t> launchers = launchers_;
  if (!bypass) launched_.clear(), launchers_.clear();
  if (header.fault == 0 && header.output_used == 0 && header.output_lost == 0) return;

  std::string records(std::min<std::uint64_t>(header.output_used, layout_.output_size), '\0');
  if (!records.empty()) read(layout_.output_offset, records.size(), records.data());
  print_records(records);

  // It is recorded under the lock, or another thread's wait could find neither the fault here nor the record.
  const std::string lost = "output was lost, for more than " + std::to_string(layout_.output_size) +
                           " bytes were printed between two waits; raise the limit with oclcc --printf-size";
  if (header.output_lost != 0 && (header.fault == 0 || header.fault == OCLKIT_FAULT_EXIT)) {
    record_fault(queue, Error(kernels + ": " + lost, CL_OUT_OF_RESOURCES), launchers, first_);
  } else if (header.fault != 0) {
    std::string message(header.message, strnlen(header.message, sizeof header.message));
    if (header.output_lost != 0) message += " (" + lost + ")";
    record_fault(queue, make_fault(kernels, header.fault, header.status, message, "oclcc --stack-size"), launchers,
                 first_);
  }
  const oclkit_state_header cleared{};
  check(clEnqueueWriteBuffer(carrier, get(), CL_TRUE, 0, sizeof cleared, &cleared, 0, nullptr, nullptr),
        "clEnqueueWriteBuffer");
  check(clFinish(carrier), "clFinish");
}

} // namespace oclkit::core

// Devices, buffers and transfers.
#include "callbacks.hpp"
#include "devices/choose.hpp"
#include "launch/exposed_kernels.hpp"
#include "memory/context.hpp"
#include "memory/transfer.hpp"
#include "process/settings.hpp"
#include "process/table.hpp"
#include "queues/wait.hpp"

#include <atomic>

namespace telajax {
namespace {

std::atomic<bool> initialized{false}, finalized{false};

auto &queues() { return core::immortal<core::Table<cl_command_queue, std::shared_ptr<core::Queue>>>(); }

const core::DeviceInfo &choose() {
  const std::string type = core::variable("TELAJAX_DEVICE_TYPE");
  core::DeviceRequest request;
  request.type = type == "CPU"                           ? CL_DEVICE_TYPE_CPU
                 : type == "GPU"                         ? CL_DEVICE_TYPE_GPU
                 : type == "ACCELERATOR" || type.empty() ? CL_DEVICE_TYPE_ACCELERATOR
                                                         : CL_DEVICE_TYPE_DEFAULT;
  if (!type.empty()) return core::choose_device(request);
  for (const core::DeviceInfo *device : core::matching_devices())
    if (device->type_name() == std::string_view("acc")) return core::choose_device(request);
  const core::DeviceRequest any;
  const core::DeviceInfo &best = core::choose_device(any);
  std::fprintf(stderr, "telajax: there is no accelerator; using %s\n", best.label().c_str());
  return best;
}

core::Order order_of(unsigned n_wait, const event_t *wait_list, event_t *event) {
  if (n_wait != 0) required(wait_list, "the wait list");
  return {n_wait, wait_list, event};
}

} // namespace

const device_t &opened(const device_t *device) {
  if (!queues().find(required(device, "the device")->_queue))
    throw Error("the device is not open: telajax_device_init failed, or it has been finalized");
  return *device;
}

} // namespace telajax

using namespace telajax;

device_t telajax_device_init(int, char **, int *error) {
  device_t device{};
  attempt(__func__, error, [&] {
    const bool in_order = core::variable("TELAJAX_OOO") != "1";
    const auto queue = std::make_shared<core::Queue>(
        choose(), CL_QUEUE_PROFILING_ENABLE | (in_order ? 0 : CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
    queues().put(queue->get(), queue);
    device = {queue->device().platform, queue->device().id, queue->context()->get(), queue->get()};
    initialized = true;
  });
  return device;
}

int telajax_device_finalize(device_t *device) {
  return attempt(__func__, [&] {
    const auto queue = queues().find(required(device, "the device")->_queue);
    finalized = true;
    // Callbacks may still use the device, and it must end up closed even if the wait reports a failure.
    const std::unique_ptr<device_t, void (*)(device_t *)> closer(device, [](device_t *open) {
      queues().take(std::exchange(*open, {})._queue);
      core::ExposedKernel::drop_unused();
    });
    if (queue) wait_with_callbacks([&] { core::finish(queue->get()); });
  });
}

int telajax_device_waitall(device_t *device) {
  return attempt(__func__, [&] { wait_with_callbacks([&] { core::finish(opened(device)._queue); }); });
}

int telajax_is_initialized() { return initialized; }
int telajax_is_finalized() { return finalized; }

mem_t telajax_device_mem_alloc(size_t size, mem_flags_t flags, device_t *device, int *error) {
  mem_t memory = nullptr;
  attempt(__func__, error, [&] { memory = core::create_buffer(opened(device)._context, flags, size).detach(); });
  return memory;
}

int telajax_device_mem_release(mem_t memory) {
  return attempt(__func__, [&] { const core::Handle<cl_mem> released(required(memory, "the buffer")); });
}

int(telajax_device_mem_write)(device_t *device, mem_t memory, void *host, size_t size, unsigned n_wait,
                              const event_t *wait_list, event_t *event) {
  return attempt_command(__func__, event, [&](event_t *made) {
    core::write_buffer(opened(device)._queue, required(memory, "the buffer"), !event, 0, size, host,
                       order_of(n_wait, wait_list, made));
  });
}

int(telajax_device_mem_read)(device_t *device, mem_t memory, void *host, size_t size, unsigned n_wait,
                             const event_t *wait_list, event_t *event) {
  return attempt_command(__func__, event, [&](event_t *made) {
    core::read_buffer(opened(device)._queue, required(memory, "the buffer"), !event, 0, size, host,
                      order_of(n_wait, wait_list, made));
    if (!event) finish_callbacks();
  });
}

int telajax_device_mem_write_blocking(device_t *device, mem_t memory, const void *host, size_t size) {
  return telajax_device_mem_write(device, memory, const_cast<void *>(host), size, 0, nullptr, nullptr);
}

int telajax_device_mem_read_blocking(device_t *device, mem_t memory, void *host, size_t size) {
  return telajax_device_mem_read(device, memory, host, size, 0, nullptr, nullptr);
}

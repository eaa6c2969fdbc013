#include "memory/context.hpp"

#include "devices/trace.hpp"
#include "memory/staging.hpp"
#include "process/callers.hpp"
#include "programs/build.hpp"
#include "queues/backlog.hpp"
#include "queues/drain.hpp"
#include "queues/wait.hpp"

#include <algorithm>
#include <mutex>

namespace oclkit::core {
namespace {

struct OpenContexts {
  struct Entry {
    cl_context context;
    cl_device_id device;
    bool is_default;
    std::weak_ptr<Context> object;
  };
  std::mutex mutex;
  std::vector<Entry> entries;

  // A null `context` stands for the device's default one.
  std::shared_ptr<Context> find(cl_context context, cl_device_id device) {
    const auto is_closed = [](const Entry &entry) { return entry.object.expired(); };
    entries.erase(std::remove_if(entries.begin(), entries.end(), is_closed), entries.end());
    for (const Entry &entry : entries)
      if (entry.device == device && (context ? entry.context == context : entry.is_default)) return entry.object.lock();
    return nullptr;
  }

  std::shared_ptr<Context> add(Handle<cl_context> context, const DeviceInfo &device, bool is_default) {
    auto object = std::make_shared<Context>(std::move(context), device);
    entries.push_back({object->get(), device.id, is_default, object});
    return object;
  }
};

Backlog &watch(cl_command_queue queue, const DeviceInfo &device, cl_command_queue_properties properties) {
  const Quirks &has = device.quirks;
  note_driver({has.compiles_during_exit, has.outlives_statics, has.ends_with_thread_local});
  note_drivers_code(device.platform);
  watch_process();
  at_exit(ExitStep::drain_queues, drain_all);
  return Backlog::open(queue, device, !(properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
}

std::shared_ptr<Context> context_of(cl_command_queue queue) {
  require_driver();
  return Context::adopt(OCLKIT_QUERY(cl_context, clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT),
                        OCLKIT_QUERY(cl_device_id, clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE));
}

} // namespace

std::shared_ptr<Context> Context::open(const DeviceInfo &device) {
  require_driver();
  auto &open = immortal<OpenContexts>();
  const std::lock_guard lock(open.mutex);
  if (auto found = open.find(nullptr, device.id)) return found;
  return open.add(create_context({&device}), device, true);
}

std::shared_ptr<Context> Context::adopt(cl_context context, cl_device_id device) {
  require_driver();
  if (!context) throw Error("the OpenCL context is null", CL_INVALID_CONTEXT);
  auto &open = immortal<OpenContexts>();
  const std::lock_guard lock(open.mutex);
  if (auto found = open.find(context, device)) return found;
  return open.add(Handle<cl_context>::share(context), describe(device), false);
}

std::shared_ptr<Context> Context::find(cl_context context, cl_device_id device) {
  auto &open = immortal<OpenContexts>();
  const std::lock_guard lock(open.mutex);
  return open.find(context, device);
}

Context::Context(Handle<cl_context> context, DeviceInfo device)
    : context_(std::move(context)), device_(std::move(device)), staging_(std::make_unique<Staging>(get(), device_.id)) {
}

Context::~Context() {
  if (driver_usable()) save_binaries(get());
}

Queue::Queue(std::shared_ptr<Context> context, cl_command_queue_properties properties)
    : context_(std::move(context)), properties_(properties | (tracing() ? CL_QUEUE_PROFILING_ENABLE : 0)),
      queue_(OCLKIT_CREATE(clCreateCommandQueue, context_->get(), device().id, properties_)),
      backlog_(watch(get(), device(), properties_)) {}

Queue::Queue(const DeviceInfo &device, cl_command_queue_properties properties)
    : Queue(Context::open(device), properties) {}

Queue::Queue(cl_command_queue queue)
    : context_(context_of(queue)),
      properties_(OCLKIT_QUERY(cl_command_queue_properties, clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES)),
      queue_(Handle<cl_command_queue>::share(queue)), backlog_(watch(get(), device(), properties_)) {}

Queue::~Queue() {
  // A queue that cannot be drained stays open, so exit tries again.
  if (!driver_usable() || !drain(get()) || !backlog_.close()) return;
  forget_reports(get());
  close_faults(get());
}

Handle<cl_context> create_context(const std::vector<const DeviceInfo *> &devices, ContextCallback callback,
                                  void *user_data) {
  if (exiting()) refuse_at_exit("a device cannot be opened");
  if (devices.empty()) throw Error("a context needs at least one device");
  std::vector<cl_device_id> ids;
  ids.reserve(devices.size());
  for (const DeviceInfo *device : devices) ids.push_back(device->id);
  const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                              reinterpret_cast<cl_context_properties>(devices.front()->platform), 0};
  return OCLKIT_CREATE(clCreateContext, properties, static_cast<cl_uint>(ids.size()), ids.data(), callback, user_data);
}

std::vector<cl_device_id> devices_of(cl_context context) {
  require_driver();
  std::vector<cl_device_id> ids(OCLKIT_QUERY(cl_uint, clGetContextInfo, context, CL_CONTEXT_NUM_DEVICES));
  check(clGetContextInfo(context, CL_CONTEXT_DEVICES, ids.size() * sizeof(cl_device_id), ids.data(), nullptr),
        "clGetContextInfo");
  return ids;
}

} // namespace oclkit::core

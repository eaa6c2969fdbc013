// Contexts and command queues.
#pragma once

#include "devices/devices.hpp"
#include "devices/handle.hpp"

#include <memory>

namespace oclkit::core {

class Backlog;
class Staging;

/// An OpenCL context, seen from one of its devices. Large transfers are staged only while one exists.
class Context {
public:
  /// The process's context for this device alone. All who ask share it, for as long as any holds it.
  static std::shared_ptr<Context> open(const DeviceInfo &device);
  /// Shares a context that was made elsewhere, or here.
  static std::shared_ptr<Context> adopt(cl_context context, cl_device_id device);
  /// Null unless one is open for this pair.
  static std::shared_ptr<Context> find(cl_context context, cl_device_id device);

  Context(Handle<cl_context> context, DeviceInfo device);
  Context(const Context &) = delete;
  Context &operator=(const Context &) = delete;
  ~Context();

  cl_context get() const { return context_.get(); }
  const DeviceInfo &device() const { return device_; }
  Staging &staging() const { return *staging_; }

private:
  Handle<cl_context> context_;
  DeviceInfo device_;
  std::unique_ptr<Staging> staging_;
};

/// A command queue whose work is waited for when it is destroyed, and at exit.
class Queue {
public:
  /// `properties`: CL_QUEUE_PROFILING_ENABLE, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE. A trace adds the first.
  explicit Queue(std::shared_ptr<Context> context, cl_command_queue_properties properties = 0);
  explicit Queue(const DeviceInfo &device, cl_command_queue_properties properties = 0);
  /// Shares a queue that was made elsewhere.
  explicit Queue(cl_command_queue queue);
  Queue(const Queue &) = delete;
  Queue &operator=(const Queue &) = delete;
  ~Queue();

  cl_command_queue get() const { return queue_.get(); }
  const std::shared_ptr<Context> &context() const { return context_; }
  const DeviceInfo &device() const { return context_->device(); }
  cl_command_queue_properties properties() const { return properties_; }
  Backlog &backlog() const { return backlog_; }

private:
  std::shared_ptr<Context> context_;
  cl_command_queue_properties properties_;
  Handle<cl_command_queue> queue_;
  Backlog &backlog_;
};

using ContextCallback = void(CL_CALLBACK *)(const char *message, const void *data, std::size_t size, void *user_data);

/// A new context of its own, for devices of one platform.
Handle<cl_context> create_context(const std::vector<const DeviceInfo *> &devices, ContextCallback callback = nullptr,
                                  void *user_data = nullptr);

std::vector<cl_device_id> devices_of(cl_context context);

} // namespace oclkit::core

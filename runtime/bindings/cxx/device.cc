// Device and Event.
#include "devices/choose.hpp"
#include "launch/session.hpp"
#include "queues/drain.hpp"

namespace oclkit {
namespace {

using core::Access;

core::DeviceRequest request_for(const std::string &selector) {
  core::DeviceRequest request;
  request.selector = selector;
  return request;
}

} // namespace

Device::Device() : Device(std::string()) {}
Device::Device(const std::string &selector)
    : session_(core::Session::open(core::choose_device(request_for(selector)))) {}

Device Device::timed(const std::string &selector) {
  return Device(core::Session::open(core::choose_device(request_for(selector)), CL_QUEUE_PROFILING_ENABLE));
}

Device Device::adopt(cl_command_queue queue) {
  core::require_driver();
  if (OCLKIT_QUERY(cl_command_queue_properties, clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES) &
      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
    throw Error("a Device needs an in-order queue, and this one is out of order", CL_INVALID_QUEUE_PROPERTIES);
  return Device(core::Session::open(queue));
}

std::vector<Device> Device::all(const std::string &selector) {
  std::vector<Device> devices;
  for (const core::DeviceInfo *info : core::distinct_devices(request_for(selector)))
    devices.push_back(Device(core::Session::open(*info)));
  return devices;
}

std::string Device::name() const { return session_->device().name; }
std::string Device::platform_name() const { return session_->device().platform_name; }
std::string Device::type() const { return session_->device().type_name(); }
unsigned Device::compute_units() const { return session_->device().compute_units; }
std::size_t Device::memory_size() const { return session_->device().memory; }
std::size_t Device::max_buffer_size() const { return session_->device().max_allocation; }

void Device::finish() const { core::finish(session_->queue()); }

Event Device::mark() const {
  core::Command command;
  core::enqueue_nothing(session_->queue(), {0, nullptr, command.last.out()});
  return Access::event(std::move(command));
}

void Device::after(const Event &event) const {
  core::require_driver();
  cl_event raw = event.raw();
  if (!raw) return;
  if (OCLKIT_QUERY(cl_context, clGetEventInfo, raw, CL_EVENT_CONTEXT) != raw_context()) return event.wait();
  if (event.done()) return event.wait(); // which throws if it has failed
  session_->backlog().set_may_be_held(true);
  core::enqueue_nothing(session_->queue(), {1, &raw, nullptr});
}

void Target::mark_instead() const noexcept {
  try {
    *event_ = device_->mark();
  } catch (const std::exception &error) {
    core::report_lost(std::string("an event could not be recorded: ") + error.what());
  }
}

cl_device_id Device::raw_device() const { return session_->device().id; }
cl_context Device::raw_context() const { return session_->context().get(); }

cl_command_queue Device::raw_queue() const {
  session_->backlog().set_may_be_held(true);
  return session_->queue();
}

Event core::Access::event(Command command) {
  require_driver();
  // Asked now, since the event may outlive its queue.
  if (cl_event last = command.last.get())
    if (cl_command_queue queue = OCLKIT_QUERY(cl_command_queue, clGetEventInfo, last, CL_EVENT_COMMAND_QUEUE))
      command.is_timed = (OCLKIT_QUERY(cl_command_queue_properties, clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES) &
                          CL_QUEUE_PROFILING_ENABLE) != 0;
  command.covered = latest_ticket();
  Event event;
  event.command_ = std::make_shared<Command>(std::move(command));
  return event;
}

Event Event::adopt(cl_event event) { return Access::event({{}, core::Handle<cl_event>::share(event)}); }

cl_event Event::raw() const { return command_ ? command_->last.get() : nullptr; }

void Event::wait() const {
  if (cl_event event = raw()) core::wait(1, &event, command_->covered);
}

void Event::end_guard() noexcept {
  if (cl_event event = raw(); std::exchange(guards_, false) && event) core::drain(event);
}

bool Event::done() const {
  if (!raw()) return true;
  core::require_driver();
  if (OCLKIT_QUERY(cl_int, clGetEventInfo, raw(), CL_EVENT_COMMAND_EXECUTION_STATUS) <= CL_COMPLETE) return true;
  // Or whoever waits for it by other means might never see it start.
  if (cl_command_queue queue = OCLKIT_QUERY(cl_command_queue, clGetEventInfo, raw(), CL_EVENT_COMMAND_QUEUE))
    core::check(clFlush(queue), "clFlush");
  return false;
}

double Event::milliseconds() const {
  if (!raw()) throw Error("this Event refers to no command; pass device.record(event) to a launch", CL_INVALID_EVENT);
  wait();
  // Some drivers would answer all the same, with times that mean nothing.
  if (!command_->is_timed)
    throw Error("this Event has no time; open the device with Device::timed()", CL_PROFILING_INFO_NOT_AVAILABLE);
  const cl_ulong start =
      core::event_time_ns(command_->first ? command_->first.get() : raw(), CL_PROFILING_COMMAND_START);
  return static_cast<double>(core::event_time_ns(raw(), CL_PROFILING_COMMAND_END) - start) * 1e-6;
}

} // namespace oclkit

#include "launch/session.hpp"

#include "devices/trace.hpp"
#include "memory/staging.hpp"
#include "memory/transfer.hpp"
#include "process/settings.hpp"
#include "queues/drain.hpp"

#include <algorithm>
#include <cstring>

namespace oclkit::core {

using format::Image;
using format::Role;

Session::Session(std::unique_ptr<Queue> queue)
    : queue_(std::move(queue)), failure_(std::make_shared<NativeFailure>(this->queue())), backlog_(queue_->backlog()),
      repeats_(device().nvidia_capability != 0 && !serial() && !tracing()) {}

std::shared_ptr<Session> Session::open(const DeviceInfo &device, cl_command_queue_properties properties) {
  std::shared_ptr<Session> session(new Session(std::make_unique<Queue>(device, properties)), close);
  session->backlog_.set_may_be_held(false);
  return session;
}

std::shared_ptr<Session> Session::open(cl_command_queue queue) {
  std::shared_ptr<Session> session(new Session(std::make_unique<Queue>(queue)), close);
  session->may_be_held();
  return session;
}

// Native commands point into our members, so those stay if any command is left.
void Session::close(Session *session) noexcept {
  if (driver_usable() && drain(session->queue()))
    delete session;
  else
    abandon(session);
}

void Session::write(cl_mem buffer, std::size_t offset, std::size_t bytes, const void *host) {
  if (backlog_.may_be_held() && bytes < Staging::threshold)
    write_buffer_copy(queue(), buffer, offset, bytes, host);
  else
    write_buffer(queue(), buffer, true, offset, bytes, host);
}

Session::Resident &Session::resident(const std::shared_ptr<LoadedModule> &module) {
  for (Resident &known : residents_)
    if (known.instance->module() == module) return known;

  const auto is_unused = [](const Resident &known) { return known.instance->module().use_count() == 1; };
  if (const auto unused = std::find_if(residents_.begin(), residents_.end(), is_unused);
      unused != residents_.end() && falls_idle(queue())) {
    for (Repeat &last : last_launches_) last.forget();
    unused->launchers.clear();
    residents_.erase(unused);
  }
  Resident added{std::make_unique<Instance>(module, queue_->context(), false), {}};
  added.launchers.resize(module->manifest().kernels.size());
  return residents_.emplace_back(std::move(added));
}

Session::Launcher &Session::launcher(const std::shared_ptr<LoadedModule> &module, std::size_t position) {
  Resident &home = resident(module);
  std::unique_ptr<Launcher> &slot = home.launchers[position];
  if (slot) return *slot;
  const format::Kernel &kernel = module->manifest().kernels[position];
  const format::Variant &variant = home.instance->variant_of(kernel);
  Launcher made{Binding(kernel, variant, device()), home.instance->host_copies(), nullptr, nullptr};
  if (variant.symbol.empty())
    made.native = std::make_unique<NativeKernel>(*home.instance, kernel, variant, *failure_);
  else
    made.driver = std::make_unique<DriverKernel>(*home.instance, kernel, variant);
  return *(slot = std::make_unique<Launcher>(std::move(made)));
}

// Another Device's buffer has a queue of its own, so its use here is fenced by waits on both sides.
bool Session::wait_for_owners(const format::Kernel &kernel, const Argument *arguments, std::size_t count) {
  bool any = false;
  for (std::size_t i = 0; i < count; ++i) {
    if (arguments[i].form != Argument::buffer) continue;
    const Storage *storage = Access::storage(*static_cast<const RawBuffer *>(arguments[i].data));
    if (!storage || storage->session().get() == this) continue;
    const Session &owner = *storage->session();
    if (owner.context().get() != context().get())
      throw Error(kernel.name + ": argument " + std::to_string(i + 1) + " is a buffer of another device, " +
                      owner.device().label() + ", not of " + device().label() + "; move the data with copy_from",
                  CL_INVALID_CONTEXT);
    if (owner.queue() == queue()) continue;
    finish(owner.queue());
    any = true;
  }
  return any;
}

void Session::launch_on_driver(Launcher &launcher, const IndexSpace &space, std::vector<BoundArgument> &arguments,
                               std::vector<Result> &results, Command *command) {
  DriverKernel &kernel = *launcher.driver;
  KernelSlots &slots = kernel.slots(kernel.has_fast_twin_for(space) && launcher.binding.suits_fast_twin());
  cl_uint reductions = 0;
  std::size_t local_bytes = kernel.own_local_memory();
  for (cl_uint i = 0; i < arguments.size(); ++i) {
    BoundArgument &argument = arguments[i];
    const Role role = argument.parameter->role;
    if (role == Role::value) {
      slots.set_value(i, argument.bytes, argument.data);
    } else if (role == Role::local) {
      if (argument.bytes > device().local_memory - local_bytes)
        throw Error("argument '" + argument.parameter->name + "' asks for " + std::to_string(argument.bytes) +
                        " bytes of local memory, but " + device().name + " has " +
                        std::to_string(device().local_memory) + " in all",
                    CL_OUT_OF_RESOURCES);
      local_bytes += argument.bytes;
      slots.set_always(i, argument.bytes, nullptr);
    } else if (role == Role::image || role == Role::sampler) {
      slots.set_always(i, sizeof argument.data, &argument.data);
    } else {
      if (argument.data) {
        results.push_back({Storage::allocate(shared_from_this(), argument.bytes, Storage::Start::anything),
                           const_cast<void *>(argument.data), std::string(argument.bytes, '\0')});
        argument.storage = results.back().storage.get();
        fill_buffer(queue(), argument.storage->get(), 0, argument.bytes, argument.data, argument.bytes);
      }
      const auto [memory, serial] = argument.storage ? argument.storage->view(argument.offset, argument.bytes)
                                                     : std::pair<cl_mem, std::uint64_t>();
      slots.set_memory(i, memory, serial);
      if (role != Role::buffer) kernel.set_result(reductions++, memory, serial);
    }
  }
  kernel.launch(queue(), slots, space, {0, nullptr, command ? command->last.out() : nullptr},
                command ? command->first.out() : nullptr);
}

// After a fault the user's variables keep their values.
void Session::fetch(std::vector<Result> &results) const {
  try {
    for (Result &result : results)
      read_buffer(queue(), result.storage->get(), &result == &results.back(), 0, result.bytes.size(),
                  result.bytes.data());
  } catch (const Error &) {
    clFinish(queue());
    throw;
  }
  for (const Result &result : results) std::memcpy(result.host, result.bytes.data(), result.bytes.size());
}

void Session::launch(const std::shared_ptr<LoadedModule> &module, std::size_t kernel, const Range &range,
                     const Argument *arguments, std::size_t count, Command *command) {
  require_driver();
  bool must_wait = wait_for_owners(module->manifest().kernels[kernel], arguments, count) || serial();
  std::vector<Result> results;
  std::unique_lock lock(mutex_);
  Launcher &chosen = launcher(module, kernel);
  const IndexSpace space = chosen.binding.space_of(range);
  std::vector<BoundArgument> &bound = chosen.binding.bind(space, arguments, count);
  const format::Kernel &described = module->manifest().kernels[kernel];
  if (!space.empty()) chosen.host_copies.check_launch(described);
  if (chosen.native) {
    chosen.native->launch(space, bound, {0, nullptr, command ? command->last.out() : nullptr});
    for (const BoundArgument &argument : bound) must_wait |= argument.data && argument.parameter->is_reduction();
  } else {
    Repeat &last = last_launch(module.get(), kernel);
    last.forget();
    launch_on_driver(chosen, space, bound, results, command);
    if (const auto [handle, grid] = chosen.driver->repeatable(space);
        repeats_ && handle && chosen.host_copies.is_settled(described))
      last.remember(*this, {module.get(), kernel, range, arguments, count}, queue(), handle, *grid);
  }
  lock.unlock();
  if (!results.empty())
    fetch(results);
  else if (must_wait)
    finish(queue());
}

void Session::set(const std::shared_ptr<LoadedModule> &module, const format::Export &variable, const void *value) {
  require_driver();
  const std::lock_guard lock(mutex_);
  Instance &instance = *resident(module).instance;
  const Image image = instance.images().choose(variable);
  instance.host_copies().note_setter(variable);
  if (image == Image("native")) return enqueue_native_set(instance, *failure_, variable, value);
  fill_buffer(queue(), instance.state(image)->get(), variable.places.at(image), variable.type.size, value,
              variable.type.size);
}

void Session::get(const std::shared_ptr<LoadedModule> &module, const format::Export &variable, void *result) {
  require_driver();
  std::unique_lock lock(mutex_);
  Instance &instance = *resident(module).instance;
  const Image image = instance.images().choose(variable);
  if (image == Image("native"))
    enqueue_native_get(instance, *failure_, variable, result);
  else
    read_buffer(queue(), instance.state(image)->get(), false, variable.places.at(image), variable.type.size, result);
  lock.unlock();
  finish(queue());
}

} // namespace oclkit::core

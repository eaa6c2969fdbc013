#include "launch/session.hpp"

#include "launch/binding.hpp"
#include "launch/variables.hpp"
#include "memory/transfer.hpp"
#include "queues/drain.hpp"

#include <algorithm>
#include <cstring>

namespace oclkit::core {

std::shared_ptr<Session> Session::open(const DeviceInfo &device, cl_command_queue_properties properties) {
  std::shared_ptr<Session> session(new Session(std::make_unique<Queue>(device, properties)), close);
  session->backlog().set_may_be_held(false);
  return session;
}

std::shared_ptr<Session> Session::open(cl_command_queue queue) {
  std::shared_ptr<Session> session(new Session(std::make_unique<Queue>(queue)), close);
  session->backlog().set_may_be_held(true);
  return session;
}

// Commands of machine code point into our members, so those stay if any command is left.
void Session::close(Session *session) noexcept {
  if (driver_usable() && drain(session->queue()))
    delete session;
  else
    abandon(session);
}

Session::UsedModule &Session::use(const std::shared_ptr<LoadedModule> &module) {
  for (UsedModule &known : modules_)
    if (known.module == module.get()) return known;

  const auto is_unused = [](const UsedModule &known) { return known.instance->module().use_count() == 1; };
  if (const auto unused = std::find_if(modules_.begin(), modules_.end(), is_unused);
      unused != modules_.end() && falls_idle(queue())) {
    unused->launchers.clear();
    modules_.erase(unused);
  }
  UsedModule added{module.get(), std::make_unique<Instance>(module, shared_context(), false), {}, {}, {}};
  added.launchers.resize(module->manifest().kernels.size());
  added.pointer_uses.resize(added.launchers.size());
  return modules_.emplace_back(std::move(added));
}

Launcher &Session::add_launcher(const std::shared_ptr<LoadedModule> &module, std::size_t position) {
  UsedModule &used = use(module);
  const format::Kernel &kernel = module->manifest().kernels[position];
  const format::Variant &variant = used.instance->variant_of(kernel);
  auto launcher = std::make_unique<Launcher>(*used.instance, kernel, variant, 1);
  used.pointer_uses[position] = PointerUse::of(*this, *used.instance, *launcher, variant);
  launcher->uses_pointers = used.pointer_uses[position] != nullptr;
  return *(used.launchers[position] = std::move(launcher));
}

// Another Device's buffer has a queue of its own, so its use here is fenced by waits on both sides.
bool Session::wait_for_owner(const format::Kernel &kernel, std::size_t position, const Argument &buffer) const {
  const PooledQueue &owner = *Access::storage(*static_cast<const RawBuffer *>(buffer.data))->owner();
  if (owner.context().get() != context().get())
    throw Error(kernel.name + ": argument " + std::to_string(position + 1) + " is a buffer of another device, " +
                    owner.device().label() + ", not of " + device().label() + "; move the data with copy_from",
                CL_INVALID_CONTEXT);
  if (owner.queue() != queue()) finish(owner.queue());
  return owner.queue() != queue();
}

// Gives a reduction into the host's memory a buffer that starts with the same value.
Session::Result Session::stage(BoundArgument &reduction) {
  Result result{Storage::allocate(shared_from_this(), reduction.bytes, Storage::Start::anything),
                const_cast<void *>(reduction.data), std::string(reduction.bytes, '\0')};
  reduction.storage = result.storage.get();
  fill_buffer(queue(), result.storage->get(), 0, reduction.bytes, reduction.data, reduction.bytes);
  return result;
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

[[gnu::hot]] void Session::launch(const std::shared_ptr<LoadedModule> &module, std::size_t kernel, const Range &range,
                                  const Argument *arguments, std::size_t count, Command *command) {
  require_driver();
  const auto is_foreign = [&](const Argument &argument) {
    const Storage *storage =
        argument.form == Argument::buffer ? Access::storage(*static_cast<const RawBuffer *>(argument.data)) : nullptr;
    return storage && storage->owner().get() != this;
  };
  bool must_wait = is_serial_;
  for (std::size_t i = 0; i < count; ++i)
    if (is_foreign(arguments[i])) must_wait |= wait_for_owner(module->manifest().kernels[kernel], i, arguments[i]);
  std::vector<Result> results;
  std::unique_lock lock(mutex_);
  Launcher *known = nullptr;
  for (const UsedModule &used : modules_)
    if (used.module == module.get()) known = used.launchers[kernel].get();
  Launcher &launcher = known ? *known : add_launcher(module, kernel);
  bind_range(launcher, range);
  bind_arguments(launcher, device(), arguments, count);
  launcher.check();
  std::unique_lock table_lock(addresses().mutex, std::defer_lock);
  if (launcher.uses_pointers) {
    table_lock.lock();
    UsedModule &used = use(module);
    used.pointer_uses[kernel]->prepare(used.addresses, loose_addresses_);
  }
  for (std::size_t i = 0; i < count && launcher.has_reductions; ++i) {
    BoundArgument &argument = launcher.arguments[i];
    if (!argument.data || !argument.parameter->is_reduction()) continue;
    must_wait = true;
    if (!launcher.executor->reaches_host_memory() || (launcher.adapter && launcher.adapter->has_phases()))
      results.push_back(stage(argument));
  }
  const Launch launch{queue(),
                      launcher.space,
                      launcher.arguments,
                      {0, nullptr, command ? command->last.out() : nullptr},
                      command ? command->first.out() : nullptr};
  launcher.adapter ? launcher.adapter->run(*launcher.executor, shared_from_this(), launch)
                   : launcher.executor->run(launch);
  if (table_lock) table_lock.unlock();
  lock.unlock();
  if (!results.empty())
    fetch(results);
  else if (must_wait)
    finish(queue());
}

void Session::access(const std::shared_ptr<LoadedModule> &module, const format::Export &variable, const void *value,
                     void *result) {
  require_driver();
  std::unique_lock lock(mutex_);
  UsedModule &used = use(module);
  Instance &instance = *used.instance;
  const ImageKind &image = instance.images().choose(variable);
  if (value) instance.host_copies().note_setter(variable);
  enqueue_access(queue(), instance, image, variable, value, result);
  if (value) used.addresses.note_setting(variable, value);
  lock.unlock();
  if (!value) finish(queue());
}

char *Session::address_of(Storage &storage) {
  if (storage.is_address_taken()) return storage.fix_address();
  const std::lock_guard lock(mutex_);
  return storage.fix_address();
}

} // namespace oclkit::core

#include "launch/pointer_use.hpp"

#include "format/element.hpp"
#include "launch/variables.hpp"

#include <algorithm>

namespace oclkit::core {

void LooseAddresses::add(Storage &storage, std::string story) {
  entries_[&storage] = {storage.weak_from_this(), std::move(story)};
  if (entries_.size() < next_sweep_) return;
  for (auto entry = entries_.begin(); entry != entries_.end();)
    entry = entry->second.first.expired() ? entries_.erase(entry) : std::next(entry);
  next_sweep_ = 2 * entries_.size() + 64;
}

std::string LooseAddresses::find_other(const std::vector<BoundArgument> &arguments) {
  for (const auto &entry : entries_) {
    const auto is_it = [&](const BoundArgument &argument) { return argument.storage == entry.first; };
    if (!entry.second.first.expired() && std::none_of(arguments.begin(), arguments.end(), is_it))
      return entry.second.second;
  }
  return {};
}

void ModuleAddresses::note_setting(const format::Export &variable, const void *value) {
  if (!variable.type.holds_pointers()) return;
  const auto [entry, is_new] = settings.try_emplace(&variable);
  Setting &setting = entry->second;
  if (is_new) setting.layout = pointer_layout(variable.type, variable.pointees);
  setting.value.assign(static_cast<const char *>(value), variable.type.size);
  setting.checked_at.reset();
}

std::unique_ptr<PointerUse> PointerUse::of(PooledQueue &queue, Instance &instance, Launcher &launcher,
                                           const format::Variant &variant) {
  const format::Kernel &kernel = launcher.kernel;
  const bool follows = kernel.follows_addresses;
  const auto is_stored = [](const format::Parameter &parameter) { return parameter.address_is_stored; };
  if (!follows && std::none_of(kernel.parameters.begin(), kernel.parameters.end(), is_stored)) return nullptr;
  if (follows) launcher.executor->addresses = &queue.addresses();
  return std::unique_ptr<PointerUse>(new PointerUse(queue, instance, launcher, variant));
}

PointerUse::PointerUse(PooledQueue &queue, Instance &instance, Launcher &launcher, const format::Variant &variant)
    : queue_(queue), instance_(instance), launcher_(launcher), kernel_(launcher.kernel), image_(variant.image),
      has_table_(instance.module()->manifest().address_table.count(image_) != 0), known_{queue.addresses(), {}},
      member_bounds_(kernel_, variant, &known_) {
  const std::vector<format::Export> &exports = instance.module()->manifest().exports;
  known_.exports.resize(exports.size());
  variables_.reserve(kernel_.pointer_exports.size());
  for (const std::uint32_t position : kernel_.pointer_exports) {
    format::Parameter &variable = variables_.emplace_back();
    variable.type = exports[position].type;
    variable.pointees = exports[position].pointees;
    known_.exports[position].parameter = &variable;
    zeros_.resize(std::max<std::size_t>(zeros_.size(), variable.type.size));
  }
  // OpenCL C may keep any device address in a buffer, which its host treats as bytes.
  for (std::size_t i = 0; i < launcher.argument_count && kernel_.language != format::Language::opencl; ++i) {
    const format::Parameter &parameter = *launcher.arguments[i].parameter;
    layouts_.push_back(pointer_layout(parameter.type, parameter.pointees));
  }
}

void PointerUse::prepare(ModuleAddresses &module, LooseAddresses &loose) {
  if (launcher_.space.empty()) return;
  if (kernel_.follows_addresses) {
    check_arguments();
    check_exports(module);
    if (const std::string problem = check_reached_buffers(queue_, roots_); !problem.empty())
      refuse(problem, CL_INVALID_ARG_VALUE);
    check_driver(loose);
    check_accesses();
  }
  fix_stored_addresses(loose);
  if (has_table_ && kernel_.follows_addresses) update_table(module);
}

void PointerUse::refuse(const std::string &problem, cl_int code) const {
  throw Error(kernel_.name + ": " + problem, code);
}

void PointerUse::refuse(const format::Export &variable, const std::string &problem) const {
  refuse("variable '" + variable.name + "' is '" + format::type_name(variable.type) + "', but " + problem,
         CL_INVALID_ARG_VALUE);
}

void PointerUse::check_arguments() {
  std::vector<const Storage *> &targets = roots_.targets;
  targets.clear();
  roots_.arguments.clear();
  for (std::size_t i = 0; i < layouts_.size(); ++i) {
    const BoundArgument &argument = launcher_.arguments[i];
    if (!layouts_[i] || argument.bytes == 0) continue;
    if (argument.storage && argument.storage->owner().get() != &queue_)
      launcher_.refuse(i, "got a buffer of another Device, and pointers hold only on their own");
    if (argument.storage) roots_.arguments.push_back(argument.storage);
    const std::string problem = argument.storage
                                    ? check_pointers(*argument.storage, layouts_[i], argument.offset, argument.bytes)
                                    : check_pointers(queue_, layouts_[i], argument.data, argument.bytes, targets);
    if (!problem.empty()) launcher_.refuse(i, problem);
  }
  // A pointer to the end of one buffer is also one to the start of the next, so they must not even touch.
  const auto start = [](const Storage *storage) { return reinterpret_cast<std::uintptr_t>(storage->fixed_address()); };
  std::sort(targets.begin(), targets.end(), [&](const Storage *a, const Storage *b) { return start(a) < start(b); });
  const auto touch = [&](const Storage *a, const Storage *b) { return start(b) - start(a) <= a->size(); };
  const auto is_large = [](const Storage *storage) { return storage->size() >= format::max_fast_buffer; };
  launcher_.executor->member_buffers = {std::adjacent_find(targets.begin(), targets.end(), touch) != targets.end(),
                                        std::any_of(targets.begin(), targets.end(), is_large)};
}

// A variable that no kernel changes still has the host's value, so it is checked again when a buffer has gone.
void PointerUse::check_exports(ModuleAddresses &module) {
  for (const std::uint32_t position : kernel_.pointer_exports) {
    const format::Export &variable = instance_.module()->manifest().exports[position];
    const auto found = module.settings.find(&variable);
    const bool is_set = found != module.settings.end();
    // Only pointers that start as null are read from it.
    if (!variable.is_written) known_.exports[position].data = (is_set ? found->second.value : zeros_).data();
    if (!is_set || !found->second.layout) continue;
    ModuleAddresses::Setting &setting = found->second;
    const std::uint64_t now = queue_.addresses().generation();
    if (!setting.checked_at || (!variable.is_written && *setting.checked_at != now)) {
      setting.targets.clear();
      const std::string problem =
          check_pointers(queue_, setting.layout, setting.value.data(), setting.value.size(), setting.targets);
      if (!problem.empty()) refuse(variable, problem);
      setting.checked_at = now;
    }
    if (!variable.is_written)
      roots_.targets.insert(roots_.targets.end(), setting.targets.begin(), setting.targets.end());
  }
}

void PointerUse::check_accesses() {
  const auto problem = member_bounds_.find(launcher_.space, launcher_.arguments);
  if (problem && problem->is_in_export)
    refuse(instance_.module()->manifest().exports[problem->argument], problem->text);
  if (problem) launcher_.refuse(problem->argument, problem->text);
}

void PointerUse::check_driver(LooseAddresses &loose) const {
  const AddressTable &table = queue_.addresses();
  if (!table.empty() && !can_fix_addresses(queue_.device()))
    refuse("it follows pointers in its data, but " + why_addresses_move(queue_.device()) +
               "; pass each buffer as an argument, and store offsets",
           CL_INVALID_OPERATION);
  if (!kernel_.needs_addresses) return;
  if (const std::string story = loose.find_other(launcher_.arguments); !story.empty())
    refuse("it follows pointers in its data, and " + story +
               "; pass that buffer to this kernel too, and store an offset into it",
           CL_INVALID_OPERATION);
}

// The kernel may use the address only during this launch, so one that cannot be fixed is no error yet.
void PointerUse::fix_stored_addresses(LooseAddresses &loose) const {
  for (std::size_t i = 0; i < launcher_.argument_count; ++i) {
    const BoundArgument &argument = launcher_.arguments[i];
    if (!argument.parameter->address_is_stored || !argument.storage) continue;
    Storage &storage = *argument.storage;
    const std::string problem =
        storage.owner().get() == &queue_ ? storage.why_address_cannot_be_fixed() : "that belongs to another Device";
    if (problem.empty()) {
      storage.fix_address();
      continue;
    }
    storage.note_address_taken();
    loose.add(storage, "kernel '" + kernel_.name + "' may have stored the address of its buffer '" +
                           argument.parameter->name + "', but " + problem);
  }
}

void PointerUse::update_table(ModuleAddresses &module) const {
  const void *table = queue_.addresses().copy_on_device();
  const void *&known = module.tables[image_];
  if (table == known) return;
  format::Export variable;
  variable.name = "the table of buffers";
  variable.type.size = sizeof table;
  variable.places = instance_.module()->manifest().address_table;
  enqueue_access(queue_.queue(), instance_, *find_image_kind(image_), variable, &table, nullptr);
  known = table;
}

} // namespace oclkit::core

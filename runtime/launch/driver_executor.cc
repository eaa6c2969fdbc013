#include "launch/driver_executor.hpp"

#include "memory/storage.hpp"
#include "memory/transfer.hpp"
#include "modules/limits.hpp"
#include "process/settings.hpp"

#include <algorithm>
#include <limits>

namespace oclkit::core {

using format::Hidden;

namespace {

/// The specialised copy assumes that no buffer which it writes overlaps another, and that each is under 2 GiB.
/// If it follows pointers in its data, none may lead into an argument, nor two members of its structs into one buffer.
bool buffers_suit_specialised_copy(const std::vector<BoundArgument> &arguments, const Executor &executor) {
  if (executor.member_buffers.may_alias) return false;
  const bool follows = executor.addresses != nullptr;
  for (const BoundArgument &a : arguments)
    if (a.bytes >= format::max_fast_buffer || (follows && a.storage && a.storage->is_address_taken())) return false;
  return written_buffers_are_disjoint(arguments);
}

} // namespace

[[gnu::hot]] void KernelSlots::set(cl_uint index, std::size_t size, const void *value, Mark mark) {
  if (index >= marks_.size()) marks_.resize(index + 1);
  if (mark.is_known && marks_[index].is_known && marks_[index].word == mark.word) return;
  const cl_int status = clSetKernelArg(get(), index, size, value);
  marks_[index] = status == CL_SUCCESS ? mark : Mark{};
  if (status == CL_SUCCESS) return;
  throw_status(status, "clSetKernelArg",
               *name_ + ": argument " + std::to_string(index + 1) + ", of " + std::to_string(size) + " bytes");
}

void KernelSlots::declare(AddressTable &addresses) {
  if (declared_ == addresses.generation()) return;
  addresses.declare_to(get());
  declared_ = addresses.generation();
}

DriverExecutor::DriverExecutor(Instance &instance, const format::Kernel &kernel, const format::Variant &variant)
    : instance_(instance), device_(instance.context().device()), kernel_(kernel), variant_(variant),
      first_size_(kernel.parameters.size() - kernel.index_count()), first_hidden_(first_size_ + kernel.size_count()),
      driver_limit_(device_.max_group), limit_(driver_limit_) {
  general_ = create(variant.symbol);
  if (!variant.finish_symbol.empty()) finish_ = create(variant.finish_symbol);
  if (std::count(variant.hidden.begin(), variant.hidden.end(), Hidden::state) != 0)
    state_ = instance.state(variant.image, variant.slot);
  if (find_image_kind(variant.image)->is_machine_code()) calls_ = std::make_unique<WrapperCalls>(instance, kernel);
  if (!variant.fast_symbol.empty() && !variant.reports) tuner_ = std::make_unique<Tuner>(instance, kernel, variant);
}

KernelSlots DriverExecutor::create(const std::string &symbol) {
  KernelSlots slots(instance_.create_kernel(kernel_, variant_, symbol), kernel_.name);
  const auto limit =
      OCLKIT_QUERY(std::size_t, clGetKernelWorkGroupInfo, slots.get(), device_.id, CL_KERNEL_WORK_GROUP_SIZE);
  driver_limit_ = std::clamp<std::size_t>(limit, 1, driver_limit_);
  limit_ = group_limit(variant_, device_, driver_limit_);
  return slots;
}

// The specialised copy has 32-bit indices; see format::Variant::fast_symbol.
bool DriverExecutor::range_suits_specialised_copy(const IndexSpace &space) const {
  if (is_exposed_ || variant_.fast_symbol.empty() || (space.dimensions > 1 && device_.quirks.needs_wide_offsets))
    return false;
  // Fewer work-items pay only if there are still enough to fill the device, several times over.
  const std::uint64_t span = variant_.fast_span;
  if (span > 1 &&
      (space.count() < span * 4096 * device_.compute_units || space.extent(space.dimensions - 1) < 4 * span))
    return false;
  for (unsigned d = 0; d < space.dimensions; ++d) {
    const std::int64_t padding =
        variant_.fast_span * std::clamp<std::size_t>(space.local[d], 1024, std::size_t{1} << 31);
    if (space.begin[d] < 0 || space.end[d] >= (std::int64_t{1} << 31) - padding) return false;
  }
  return true;
}

[[gnu::hot]] void DriverExecutor::set_arguments(KernelSlots &slots, const std::vector<BoundArgument> &arguments) {
  using format::Role;
  if (addresses) slots.declare(*addresses);
  if (addresses && finish_.get()) finish_.declare(*addresses);
  cl_uint reductions = 0;
  std::size_t local_bytes = 0;
  for (cl_uint i = is_exposed_ ? first_size_ : 0; i < first_hidden_; ++i) {
    const BoundArgument &argument = arguments[i];
    const Role role = argument.role;
    if (role == Role::value) {
      slots.set_value(i, argument.bytes, argument.data);
    } else if (role == Role::local) {
      if (argument.bytes > device_.local_memory - std::min(variant_.local_size, device_.local_memory) - local_bytes)
        throw Error("argument '" + argument.parameter->name + "' asks for " + std::to_string(argument.bytes) +
                        " bytes of local memory, but " + device_.name + " has " + std::to_string(device_.local_memory) +
                        " in all",
                    CL_OUT_OF_RESOURCES);
      local_bytes += argument.bytes;
      slots.set_always(i, argument.bytes, nullptr);
    } else if (role == Role::image || role == Role::sampler) {
      slots.set_always(i, sizeof argument.data, &argument.data);
    } else {
      const auto [memory, serial] = argument.storage ? argument.storage->view(argument.offset, argument.bytes)
                                                     : std::pair<cl_mem, std::uint64_t>();
      slots.set_memory(i, memory, serial);
      if (role != Role::buffer) set_result(reductions++, memory, serial);
    }
  }
}

void DriverExecutor::set_hidden(KernelSlots &slots, const IndexSpace &space) {
  last_.slots = nullptr;
  cl_uint index = first_hidden_;
  for (const Hidden hidden : variant_.hidden) {
    const auto bound = static_cast<unsigned>(hidden);
    if (hidden == Hidden::state)
      slots.set_memory(index, state_->get(), 1);
    else if (const cl_ulong address = calls_ && hidden == Hidden::calls ? calls_->address() : 0;
             hidden == Hidden::calls || hidden == Hidden::caller)
      slots.set_value(index, sizeof address, &address);
    else if (hidden == Hidden::partials)
      slots.set_memory(index, partials_.get(), partials_bytes_); // each new one is larger
    else
      slots.set_value(index, sizeof(cl_long), &(bound % 2 == 0 ? space.begin : space.end)[bound / 2]);
    ++index;
  }
}

cl_kernel DriverExecutor::expose() {
  is_exposed_ = true;
  if (variant_.reports && state_) state_->expose(kernel_.name);
  open_bounds();
  return general_.get();
}

void DriverExecutor::open_bounds() {
  for (cl_uint i = first_size_; i < first_hidden_; ++i) general_.set_value(i, sizeof unknown_size, &unknown_size);
  if (kernel_.partial_size != 0) return;
  IndexSpace space;
  space.begin.fill(kernel_.first_index);
  space.end.fill(std::numeric_limits<std::int64_t>::max());
  set_hidden(general_, space);
}

[[gnu::hot]] void DriverExecutor::run(const Launch &launch) {
  const bool same_range = last_.slots && launch.space == last_.space;
  if ((same_range ? last_.is_tunable : is_tunable(launch.space)) &&
      buffers_suit_specialised_copy(launch.arguments, *this))
    return tuner_->run(launch, [this](const Plan &plan, const Launch &planned) { return follow(plan, planned); });
  run_plain(launch, same_range);
}

// Only a driver knows whether a kernel has the registers and the local memory for its group.
bool DriverExecutor::follow(const Plan &plan, const Launch &launch) {
  if (plan.tiling && member_buffers.one_is_large) return false;
  if (plan == Plan{}) return run_plain(launch, last_.slots && launch.space == last_.space), true;
  if (std::count(refused_.begin(), refused_.end(), plan) != 0) return false;
  try {
    IndexSpace shaped = launch.space;
    shaped.local = plan.local;
    if (plan.tiling)
      run_tiling(*plan.tiling, launch);
    else
      run_plain({launch.queue, shaped, launch.arguments, launch.order, launch.first}, false);
    return true;
  } catch (const Error &error) {
    if (error.code() != CL_OUT_OF_RESOURCES && error.code() != CL_INVALID_WORK_GROUP_SIZE &&
        error.code() != CL_BUILD_PROGRAM_FAILURE)
      throw;
    log("kernel " + kernel_.name + ": the driver refuses " + plan.text() + ": " + error.what());
    refused_.push_back(plan);
    return false;
  }
}

void DriverExecutor::run_tiling(const format::Tiling &tiling, const Launch &launch) {
  KernelSlots &slots = tiled_[&tiling];
  if (!slots.get()) {
    slots = {instance_.create_kernel(variant_.tiling_slot, tiling.symbol), kernel_.name};
    log("kernel " + kernel_.name + ": built " + Plan{&tiling}.text());
  }
  set_arguments(slots, launch.arguments);
  set_hidden(slots, launch.space);
  if (tiling.table_argument >= 0) {
    const cl_uint bytes = launch.arguments[tiling.table_argument].bytes;
    slots.set_value(first_hidden_ + variant_.hidden.size(), sizeof bytes, &bytes);
  }
  enqueue_grid(launch.queue, slots.get(), name_, tiling_grid(tiling, launch.space), launch.order);
}

[[gnu::hot]] void DriverExecutor::run_plain(const Launch &launch, bool same_range) {
  const bool specialised = (same_range ? last_.suits_specialised_copy : range_suits_specialised_copy(launch.space)) &&
                           buffers_suit_specialised_copy(launch.arguments, *this);
  if (specialised && !specialised_.get()) specialised_ = create(variant_.fast_symbol);
  KernelSlots &slots = specialised ? specialised_ : general_;
  set_arguments(slots, launch.arguments);
  if (calls_) calls_->use_on(launch.queue);
  const auto enqueue = [&] {
    if (same_range && &slots == last_.slots)
      return enqueue_grid(launch.queue, slots.get(), name_, last_.grid, launch.order);
    enqueue_all(slots, launch);
  };
  try {
    reports_ &&state_ ? state_->launch(launch.queue, kernel_.name, enqueue) : enqueue();
  } catch (const Error &error) {
    if (error.call() != std::string_view("clEnqueueNDRangeKernel")) throw;
    blame_limits(kernel_.name, variant_, device_);
  }
  if (is_exposed_) open_bounds();
}

void DriverExecutor::enqueue_all(KernelSlots &slots, const Launch &launch) {
  const auto &[queue, space, arguments, order, first] = launch;
  if (space.empty()) return enqueue_nothing(queue, order);
  if (kernel_.partial_size != 0) return enqueue_reduction(slots, launch);
  if (kernel_.language != format::Language::opencl) {
    if (!try_preferred_group(slots, launch)) enqueue_entry(slots, launch);
    return;
  }
  const Grid grid = opencl_grid(space, kernel_, device_, limit_, limit_ == driver_limit_);
  // NVIDIA's driver says 256 for kernels that run well with more, so its word is asked only after a failure.
  check_group(kernel_.name, grid, device_, device_.max_group);
  check_private_memory(kernel_.name, variant_, device_,
                       grid.local[0] * std::max<std::size_t>(grid.local[1], 1) *
                           std::max<std::size_t>(grid.local[2], 1));
  set_hidden(slots, space);
  enqueue_grid(queue, slots.get(), kernel_.name, grid, order);
}

// NVIDIA's driver does not say whether a kernel has the registers for a large group, but it refuses such a launch.
bool DriverExecutor::try_preferred_group(KernelSlots &slots, const Launch &launch) {
  const auto &[queue, space, arguments, order, first] = launch;
  if (space.local[0] != 0 || preferred_refused_) return false;
  IndexSpace shaped = space;
  shaped.local = preferred_group(space, variant_, device_);
  if (shaped.local[0] == 0) return false;
  try {
    enqueue_entry(slots, {queue, shaped, arguments, order, first});
  } catch (const Error &error) {
    if (error.code() != CL_OUT_OF_RESOURCES && error.code() != CL_INVALID_WORK_GROUP_SIZE) throw;
    preferred_refused_ = true;
  }
  return !preferred_refused_;
}

void DriverExecutor::enqueue_entry(KernelSlots &slots, const Launch &launch) {
  const auto &[queue, space, arguments, order, first] = launch;
  const Grid grid = entry_grid(space, device_, limit_, &slots == &specialised_ ? variant_.fast_span : 1);
  if (space.local[0] != 0)
    check_group(kernel_.name, grid, device_, limit_ < driver_limit_ ? 4 * limit_ : device_.max_group);

  // A GPU's grid has at most 65535 groups in y and z, and some drivers count work-items in 32 bits.
  for (unsigned d = 0; d < space.dimensions; ++d) {
    const std::uint64_t most =
        grid.local[d] * (d == 0 || device_.is_cpu() ? (std::uint64_t{1} << 31) / grid.local[d] : 65535);
    if (grid.global[d] <= most) continue;
    IndexSpace part = space;
    part.local = grid.local;
    for (; part.begin[d] < space.end[d]; part.begin[d] = part.end[d]) {
      part.end[d] = space.end[d];
      if (part.extent(d) > most) part.end[d] = part.begin[d] + static_cast<std::int64_t>(most);
      enqueue_entry(
          slots,
          {queue, part, arguments, {order.count, order.after, part.begin[d] == space.begin[d] ? first : nullptr}});
    }
    return enqueue_nothing(queue, {0, nullptr, order.event});
  }
  set_hidden(slots, space);
  enqueue_grid(queue, slots.get(), kernel_.name, grid, order);
  last_ = {&slots, space, grid, range_suits_specialised_copy(space), is_tunable(space)};
}

void DriverExecutor::enqueue_reduction(KernelSlots &slots, const Launch &launch) {
  const auto &[queue, space, arguments, order, first] = launch;
  const auto barrier = [&] {
    if (is_exposed_)
      check(clEnqueueBarrierWithWaitList(launch.queue, 0, nullptr, nullptr), "clEnqueueBarrierWithWaitList");
  };
  const Grid grid = reduction_grid(space, kernel_, device_, limit_);
  check_group(kernel_.name, grid, device_, driver_limit_);
  cl_long groups = 1;
  for (unsigned d = 0; d < 3; ++d) groups *= static_cast<cl_long>(grid.global[d] / grid.local[d]);
  if (const std::size_t bytes = groups * kernel_.partial_size; bytes > partials_bytes_) {
    partials_ = create_buffer(instance_.context().get(), CL_MEM_READ_WRITE, bytes);
    partials_bytes_ = bytes;
  }
  set_hidden(slots, space);
  barrier();
  if (!finish_.get()) return enqueue_grid(queue, slots.get(), kernel_.name, grid, order);
  const cl_uint results = std::count_if(kernel_.parameters.begin(), kernel_.parameters.end(),
                                        [](const format::Parameter &parameter) { return parameter.is_reduction(); });
  finish_.set_memory(results, partials_.get(), partials_bytes_);
  finish_.set_value(results + 1, sizeof groups, &groups);
  if (variant_.finish_takes_state) finish_.set_memory(results + 2, state_->get(), 1);
  Grid one_group;
  std::size_t size = device_.is_cpu() ? 1 : format::max_reduction_group;
  while (size > std::min(limit_, device_.max_group_sizes[0])) size /= 2;
  one_group.global = one_group.local = {size, 1, 1};

  enqueue_grid(queue, slots.get(), kernel_.name, grid, {order.count, order.after, first});
  barrier();
  enqueue_grid(queue, finish_.get(), variant_.finish_symbol, one_group, {0, nullptr, order.event});
}

} // namespace oclkit::core

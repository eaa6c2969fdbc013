#include "launch/adapter.hpp"

#include "launch/launcher.hpp"
#include "memory/storage.hpp"

#include <cmath>

namespace oclkit::core {
namespace {

/// So many copies are combined in one step, each element by one worker.
constexpr std::uint64_t fan_in = 32;
constexpr std::uint64_t workers_per_gpu_unit = 2048;

format::Kernel wrapping_entry(format::Kernel kernel) {
  format::Parameter size;
  size.type.kind = format::TypeKind::unsigned_;
  size.type.size = size.type.align = sizeof(std::uint64_t);
  kernel.parameters.resize(kernel.parameters.size() + kernel.size_count(), size);
  kernel.takes_sizes = false;
  kernel.parameters = format::adapted_parameters(kernel.parameters);
  return kernel;
}

} // namespace

Adapter::Adapter(Instance &instance, const format::Kernel &kernel, const format::Variant &variant)
    : device_(instance.context().device()), kernel_(kernel), entry_(wrapping_entry(kernel)),
      is_machine_code_(variant.symbol.empty()), arguments_(entry_.parameters.size() - entry_.index_count()) {
  if (format::has_large_reduction(kernel.parameters)) housekeeper_ = make_executor(instance, entry_, variant);
}

void Adapter::set_number(std::size_t slot, std::uint64_t value) {
  BoundArgument &argument = arguments_[slot];
  argument.number = value;
  argument.data = &argument.number;
  argument.bytes = sizeof argument.number;
}

// Returns the first slot after the bounds of the indices.
std::size_t Adapter::take_arguments(const Launch &launch) {
  std::copy(launch.arguments.begin(), launch.arguments.end(), arguments_.begin());
  const format::Parameter *parameter = entry_.parameters.data() + entry_.index_count();
  for (BoundArgument &argument : arguments_) {
    argument.parameter = parameter++;
    argument.role = argument.parameter->role;
  }
  std::size_t slot = launch.arguments.size();
  for (unsigned d = entry_.index_count() - 1; d < kernel_.index_count(); ++d) {
    set_number(slot++, launch.space.of_index(d).begin);
    set_number(slot++, launch.space.of_index(d).extent);
  }
  return slot;
}

void Adapter::run(Executor &executor, const std::shared_ptr<PooledQueue> &pool, const Launch &launch) {
  if (launch.space.empty()) return enqueue_nothing(launch.queue, launch.order);
  const std::size_t slot = take_arguments(launch);
  if (housekeeper_) {
    housekeeper_->addresses = executor.addresses;
    housekeeper_->member_buffers = executor.member_buffers;
  }
  if (has_phases()) return run_phases(executor, pool, launch, slot);
  executor.run({launch.queue, launch.space, arguments_, launch.order, launch.first});
}

std::vector<Adapter::Copies> Adapter::list_copies(std::size_t slot) const {
  std::vector<Copies> all;
  for (std::size_t position = kernel_.index_count(); position < kernel_.parameters.size(); ++position) {
    const format::Parameter &parameter = kernel_.parameters[position];
    if (!parameter.is_large_reduction()) continue;
    const std::uint64_t shared_size =
        is_machine_code_ || all.size() >= kernel_.shared_sizes.size() ? 0 : kernel_.shared_sizes[all.size()];
    const std::uint64_t count = arguments_[position - kernel_.index_count()].number;
    const std::uint64_t bytes = count * (shared_size != 0 ? shared_size : parameter.type.size);
    if (bytes > device_.max_allocation)
      throw Error(kernel_.name + ": the partial results of '" + parameter.name + "' take " + std::to_string(bytes) +
                      " bytes, but one buffer on " + device_.name + " can have " +
                      std::to_string(device_.max_allocation) + "; reduce a part of the array in each launch",
                  CL_MEM_OBJECT_ALLOCATION_FAILURE);
    all.push_back({slot + 4 * all.size(), count, bytes, shared_size != 0});
  }
  return all;
}

// The number of workers decides the rounding, so it follows from the launch and the device alone.
std::uint64_t Adapter::choose_workers(std::uint64_t indices, const std::vector<Copies> &all) const {
  std::uint64_t own_bytes = 1;
  for (const Copies &copies : all) own_bytes += copies.is_shared ? 0 : copies.bytes;
  const double count = static_cast<double>(indices), cost = static_cast<double>(kernel_.index_cost);
  const double bytes = static_cast<double>(own_bytes);
  std::uint64_t most =
      std::min(indices, std::min<std::uint64_t>(device_.memory / 16, device_.max_allocation) / own_bytes);
  // Filling and folding a worker's copies should not take longer than the worker saves. Times are in nanoseconds.
  double worthwhile = 0;
  if (device_.is_cpu()) {
    constexpr std::uint64_t cached_bytes = 256 << 10;
    most = std::min<std::uint64_t>(most, std::uint64_t{own_bytes <= cached_bytes ? 8U : 1U} * device_.compute_units);
    worthwhile = count * (2 + cost / 8) / (2000 + bytes);
  } else {
    most = std::min(most, workers_per_gpu_unit * device_.compute_units);
    worthwhile = std::sqrt(count * (500 + 10 * cost) / (bytes / 500));
  }
  return std::max<std::uint64_t>(static_cast<std::uint64_t>(std::min(worthwhile, static_cast<double>(most))), 1);
}

void Adapter::run_phases(Executor &executor, const std::shared_ptr<PooledQueue> &pool, const Launch &launch,
                         std::size_t slot) {
  using format::Phase;
  std::vector<Copies> all = list_copies(slot + 3);
  const std::uint64_t indices = launch.space.count(), workers = choose_workers(indices, all);
  std::vector<std::shared_ptr<Storage>> memory;
  for (Copies &copies : all) {
    // Several shared copies spare a short array most of the contention, as long as they stay in the cache.
    constexpr std::uint64_t shared_bytes = 4 << 20;
    copies.number = !copies.is_shared
                        ? workers
                        : std::clamp<std::uint64_t>(shared_bytes / (copies.bytes + 1), 1, std::min(fan_in, workers));
    BoundArgument &partials = arguments_[copies.slot];
    partials.bytes = copies.number * copies.bytes;
    partials.storage = memory.emplace_back(Storage::allocate(pool, partials.bytes, Storage::Start::anything)).get();
    set_number(copies.slot + 1, copies.count);
    set_number(copies.slot + 2, copies.number);
    set_number(copies.slot + 3, copies.number);
  }

  // A GPU's workers interleave, so that neighbours touch neighbours.
  const auto enqueue = [&](Phase phase, std::uint64_t count, std::uint64_t stretch, const Order &order) {
    IndexSpace space;
    space.end[0] = static_cast<std::int64_t>(count);
    set_number(slot, static_cast<std::uint64_t>(phase));
    set_number(slot + 1, count);
    set_number(slot + 2, device_.is_cpu() ? stretch : 1);
    (phase == Phase::run ? executor : *housekeeper_).run({launch.queue, space, arguments_, order});
  };
  const auto keep_house = [&](Phase phase, const Order &order) {
    constexpr std::uint64_t stretch = 4096;
    std::uint64_t elements = 1;
    for (const Copies &copies : all)
      elements = std::max(elements, copies.count * (phase == Phase::fold ? 1 : copies.number));
    const std::uint64_t count = device_.is_cpu() ? divide_up(elements, 4 * stretch) : elements;
    enqueue(phase, std::min(count, (device_.is_cpu() ? 1 : workers_per_gpu_unit) * device_.compute_units), stretch,
            order);
  };

  keep_house(Phase::fill, {launch.order.count, launch.order.after, launch.first});
  enqueue(Phase::run, workers, divide_up(indices, workers), {});
  while (std::any_of(all.begin(), all.end(), [](const Copies &copies) { return copies.number > fan_in; })) {
    for (Copies &copies : all)
      if (copies.number > fan_in) set_number(copies.slot + 3, copies.number = divide_up(copies.number, fan_in));
    keep_house(Phase::merge, {});
    for (const Copies &copies : all) set_number(copies.slot + 2, copies.number);
  }
  keep_house(Phase::fold, {0, nullptr, launch.order.event});
}

} // namespace oclkit::core

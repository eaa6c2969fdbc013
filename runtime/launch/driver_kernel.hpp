// A kernel that the driver has compiled: its hidden arguments, its fast twin and its reductions.
#pragma once

#include "launch/index_space.hpp"
#include "launch/native_calls.hpp"

namespace oclkit::core {

/// A cl_kernel that remembers its arguments, so that only those which change go to the driver.
class KernelSlots {
public:
  KernelSlots() = default;
  KernelSlots(Handle<cl_kernel> kernel, const std::string &name) : kernel_(std::move(kernel)), name_(&name) {}

  cl_kernel get() const { return kernel_.get(); }
  void set_value(cl_uint index, std::size_t size, const void *value);
  /// A freed cl_mem's address may come back, so it is known by a number that never does. 0 is always set.
  void set_memory(cl_uint index, cl_mem memory, std::uint64_t serial);
  void set_always(cl_uint index, std::size_t size, const void *value);

private:
  bool holds(cl_uint index, std::string_view mark);

  Handle<cl_kernel> kernel_;
  const std::string *name_ = nullptr;
  std::vector<std::string> marks_;
};

/// Not thread-safe. The Instance must outlive it.
class DriverKernel {
public:
  DriverKernel(Instance &instance, const format::Kernel &kernel, const format::Variant &variant);

  /// Where the user's arguments go. The fast twin needs buffers and a space that suit it.
  KernelSlots &slots(bool fast);
  bool has_fast_twin_for(const IndexSpace &space) const;
  /// The bytes of local memory that its own variables take, besides those of its arguments.
  std::size_t own_local_memory() const { return std::min<std::uint64_t>(variant_.local_size, device_.local_memory); }
  /// Names the buffer of the `nth` reduction, which is also an ordinary argument.
  void set_result(cl_uint nth, cl_mem memory, std::uint64_t serial) {
    if (finish_.get()) finish_.set_memory(nth, memory, serial);
  }

  /// If it takes several commands, `order.event` is the last one's, and `first`, if not null, receives the first's.
  void launch(cl_command_queue queue, KernelSlots &slots, const IndexSpace &space, const Order &order,
              cl_event *first = nullptr);

  /// What to enqueue to repeat the launch of this space that has just been made, if nothing more is needed; else nulls.
  std::pair<cl_kernel, const Grid *> repeatable(const IndexSpace &space) const;

  /// Sets hidden arguments with which a plain clEnqueueNDRangeKernel runs one index for each work-item.
  void open_bounds();

  /// The queue may be out of order, so that a launch's commands need barriers between them.
  bool needs_barriers = false;

private:
  void set_hidden(KernelSlots &slots, const IndexSpace &space);
  void enqueue_all(cl_command_queue queue, KernelSlots &slots, const IndexSpace &space, const Order &order,
                   cl_event *first);
  bool try_preferred_group(cl_command_queue queue, KernelSlots &slots, const IndexSpace &space, const Order &order,
                           cl_event *first);
  void enqueue_entry(cl_command_queue queue, KernelSlots &slots, const IndexSpace &space, const Order &order,
                     cl_event *first);
  void enqueue_reduction(cl_command_queue queue, KernelSlots &slots, const IndexSpace &space, const Order &order,
                         cl_event *first);
  KernelSlots create(const std::string &symbol);

  Instance &instance_;
  const DeviceInfo &device_;
  const format::Kernel &kernel_;
  const format::Variant &variant_;
  const cl_uint first_hidden_;
  std::size_t driver_limit_, limit_;
  KernelSlots safe_, fast_, finish_;
  std::shared_ptr<StateBuffer> state_;
  std::unique_ptr<NativeCalls> calls_;
  Handle<cl_mem> partials_;
  std::size_t partials_bytes_ = 0;
  bool preferred_refused_ = false;
  /// The last launch of an entry. A repeat, as in a time loop, has the same grid and hidden arguments.
  struct {
    const KernelSlots *slots = nullptr;
    IndexSpace space;
    Grid grid;
  } last_;
};

} // namespace oclkit::core

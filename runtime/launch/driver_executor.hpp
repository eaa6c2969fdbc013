// Runs a kernel that the driver has compiled: sets its arguments, and divides its range into work-groups.
#pragma once

#include "launch/executor.hpp"
#include "launch/tuner.hpp"
#include "launch/wrapper_calls.hpp"

namespace oclkit::core {

/// A cl_kernel that remembers its arguments, so that only those which change go to the driver.
class KernelSlots {
public:
  KernelSlots() = default;
  KernelSlots(Handle<cl_kernel> kernel, const std::string &name) : kernel_(std::move(kernel)), name_(&name) {}

  cl_kernel get() const { return kernel_.get(); }
  void set_value(cl_uint index, std::size_t size, const void *value) {
    set(index, size, value, size <= 8 ? Mark{word_of(value, size), true} : Mark{});
  }
  /// A freed cl_mem's address may come back, so it is known by a number that never does. 0 is always set.
  void set_memory(cl_uint index, cl_mem memory, std::uint64_t serial) {
    set(index, sizeof(cl_mem), &memory, {serial, serial != 0});
  }
  void set_always(cl_uint index, std::size_t size, const void *value) { set(index, size, value, {}); }
  /// Lets the kernel reach the buffers of the table.
  void declare(AddressTable &addresses);

private:
  struct Mark {
    std::uint64_t word = 0;
    bool is_known = false;
  };
  void set(cl_uint index, std::size_t size, const void *value, Mark mark);

  Handle<cl_kernel> kernel_;
  const std::string *name_ = nullptr;
  std::vector<Mark> marks_;
  std::uint64_t declared_ = 0; ///< a generation of the AddressTable
};

class DriverExecutor : public Executor {
public:
  DriverExecutor(Instance &instance, const format::Kernel &kernel, const format::Variant &variant);

  bool reaches_host_memory() const override { return false; }
  void run(const Launch &launch) override;

  /// Hands out the cl_kernel. From then on its owner sets the user's arguments, the queue may be out of order, and
  /// between our launches a plain clEnqueueNDRangeKernel runs one index for each work-item.
  cl_kernel expose();
  /// Names the buffer of the `nth` reduction, which is also an ordinary argument.
  void set_result(cl_uint nth, cl_mem memory, std::uint64_t serial) {
    if (finish_.get()) finish_.set_memory(nth, memory, serial);
  }

private:
  bool is_tunable(const IndexSpace &space) const { return tuner_ && !is_exposed_ && tuner_->has_a_say(space); }
  bool follow(const Plan &plan, const Launch &launch);
  void run_plain(const Launch &launch, bool same_range);
  void run_tiling(const format::Tiling &tiling, const Launch &launch);
  bool range_suits_specialised_copy(const IndexSpace &space) const;
  void set_arguments(KernelSlots &slots, const std::vector<BoundArgument> &arguments);
  void open_bounds();
  void set_hidden(KernelSlots &slots, const IndexSpace &space);
  void enqueue_all(KernelSlots &slots, const Launch &launch);
  bool try_preferred_group(KernelSlots &slots, const Launch &launch);
  void enqueue_entry(KernelSlots &slots, const Launch &launch);
  void enqueue_reduction(KernelSlots &slots, const Launch &launch);
  KernelSlots create(const std::string &symbol);

  Instance &instance_;
  const DeviceInfo &device_;
  const format::Kernel &kernel_;
  const format::Variant &variant_;
  const cl_uint first_size_, first_hidden_;
  // Each launch needs these, and following a reference costs it more than any test.
  const std::string_view name_ = kernel_.name;
  const bool reports_ = variant_.reports;
  std::size_t driver_limit_, limit_;
  KernelSlots general_, specialised_, finish_; ///< format::Variant::symbol, fast_symbol and finish_symbol
  std::map<const format::Tiling *, KernelSlots> tiled_;
  std::unique_ptr<Tuner> tuner_;
  std::vector<Plan> refused_;
  std::shared_ptr<StateBuffer> state_;
  std::unique_ptr<WrapperCalls> calls_;
  Handle<cl_mem> partials_;
  std::size_t partials_bytes_ = 0;
  bool preferred_refused_ = false, is_exposed_ = false;
  /// The last launch of an entry. A time loop's next one has the same range, and so the same grid and hidden arguments.
  struct {
    const KernelSlots *slots = nullptr;
    IndexSpace space;
    Grid grid;
    bool suits_specialised_copy = false, is_tunable = false;
  } last_;
};

} // namespace oclkit::core

// What a queue's Backlog needs to know about one clEnqueueNDRangeKernel.
#pragma once

#include "queues/backlog.hpp"
#include "queues/grid.hpp"

#include <optional>

namespace oclkit::core {

/// Make it before the call, and call `enqueued` if that succeeds.
class NotedLaunch {
public:
  /// Throws if the driver would have to compile, and exit has begun. `name` may be empty.
  NotedLaunch(cl_command_queue queue, cl_kernel kernel, std::string_view name, const Grid &grid)
      : queue_(queue), backlog_(Backlog::find(queue)), kernel_(kernel), name_(name) {
    if (!backlog_ || !backlog_->compiles_at_launch()) return;
    shape_ = shape_of(grid);
    if (exiting() || !backlog_->has_compiled(shape_)) compiling_.emplace();
  }

  void enqueued(const Order &order) {
    if (!backlog_) return note_command(queue_, order);
    if (compiling_) backlog_->note_compiled(shape_);
    compiling_.reset();
    if (backlog_->suspects().lacks(kernel_)) backlog_->suspects().add(kernel_, name_);
    backlog_->add(order);
  }

private:
  // PoCL specialises for the work-group's size, for a zero offset, and for a small grid.
  std::size_t shape_of(const Grid &grid) const {
    std::size_t hash = std::hash<std::string_view>()(name_) ^ reinterpret_cast<std::uintptr_t>(kernel_);
    for (cl_uint d = 0; d < grid.dimensions; ++d)
      hash = hash * 1'000'003 + 4 * (grid.local[0] ? grid.local[d] : ~grid.global[d]) + (grid.offset[d] != 0 ? 2 : 0) +
             (grid.global[d] >= 65535 ? 1 : 0);
    return hash;
  }

  cl_command_queue queue_;
  Backlog *backlog_;
  cl_kernel kernel_;
  std::string_view name_;
  std::size_t shape_ = 0;
  std::optional<UsingCompiler> compiling_;
};

} // namespace oclkit::core

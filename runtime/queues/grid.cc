#include "queues/grid.hpp"

#include "devices/trace.hpp"
#include "queues/backlog.hpp"
#include "queues/wait.hpp"

#include <optional>

namespace oclkit::core {
namespace {

/// Tells a queue's Backlog about one clEnqueueNDRangeKernel. Make it before the call, and call `enqueued` if that
/// succeeds.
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

std::string name_of(cl_kernel kernel, std::string_view known) {
  return known.empty() ? OCLKIT_QUERY_TEXT(clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME) : std::string(known);
}

[[noreturn]] void explain(cl_int status, cl_command_queue queue, cl_kernel kernel, const std::string &name,
                          const Grid &grid) {
  if (status == CL_INVALID_WORK_GROUP_SIZE || status == CL_INVALID_WORK_ITEM_SIZE) {
    const DeviceInfo device = describe(OCLKIT_QUERY(cl_device_id, clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE));
    check_group(name, grid, device,
                OCLKIT_QUERY(std::size_t, clGetKernelWorkGroupInfo, kernel, device.id, CL_KERNEL_WORK_GROUP_SIZE));
  }
  throw_status(status, "clEnqueueNDRangeKernel", name);
}

} // namespace

Grid::Grid(cl_uint count, const std::size_t *offsets, const std::size_t *globals, const std::size_t *locals)
    : dimensions(count) {
  if (count < 1 || count > 3 || !globals)
    throw Error("a range has 1 to 3 dimensions, not " + std::to_string(globals ? count : 0), CL_INVALID_WORK_DIMENSION);
  for (cl_uint d = 0; d < count; ++d) {
    offset[d] = offsets ? offsets[d] : 0;
    global[d] = globals[d];
    local[d] = locals ? locals[d] : 0;
  }
}

void check_group(std::string_view name, const Grid &grid, const DeviceInfo &device, std::size_t kernel_limit) {
  if (grid.local[0] == 0) return;
  const auto fail = [&](const std::string &problem, cl_int code) {
    throw Error(std::string(name) + ": " + problem, code, "clEnqueueNDRangeKernel");
  };
  std::size_t total = 1;
  for (cl_uint d = 0; d < grid.dimensions; ++d) {
    const std::size_t local = grid.local[d];
    const auto axis = [&] { return grid.dimensions > 1 ? std::string(" in ") + "xyz"[d] : ""; };
    if (local == 0) fail("the work-group size is 0" + axis(), CL_INVALID_WORK_GROUP_SIZE);
    if (local > device.max_group_sizes[d])
      fail("work-group size " + std::to_string(local) + axis() + " is over the limit of " +
               std::to_string(device.max_group_sizes[d]) + " on " + device.name,
           CL_INVALID_WORK_ITEM_SIZE);
    if (grid.global[d] % local != 0)
      fail("global size " + std::to_string(grid.global[d]) + axis() + " is not a multiple of the work-group size " +
               std::to_string(local) + "; leave the work-group size out, or pad the range to " +
               std::to_string((grid.global[d] / local + 1) * local),
           CL_INVALID_WORK_GROUP_SIZE);
    total *= local;
  }
  if (total > kernel_limit)
    fail("a work-group of " + std::to_string(total) + " work-items is over the limit of " +
             std::to_string(kernel_limit) + " for this kernel on " + device.name,
         CL_INVALID_WORK_GROUP_SIZE);
}

[[gnu::hot]] void enqueue_grid(cl_command_queue queue, cl_kernel kernel, std::string_view name, const Grid &grid,
                               const Order &order) {
  if (grid.empty()) return enqueue_nothing(queue, order);
  const bool shifted = (grid.offset[0] | grid.offset[1] | grid.offset[2]) != 0;
  NotedLaunch noted(queue, kernel, name, grid);
  const TracedCommand command(order.event);
  const cl_int status =
      clEnqueueNDRangeKernel(queue, kernel, grid.dimensions, shifted ? grid.offset.data() : nullptr, grid.global.data(),
                             grid.local[0] ? grid.local.data() : nullptr, order.count, order.list(), command.event());
  if (status != CL_SUCCESS) explain(status, queue, kernel, name_of(kernel, name), grid);
  if (tracing()) command.enqueued("launch", name_of(kernel, name));
  noted.enqueued(order);
}

} // namespace oclkit::core

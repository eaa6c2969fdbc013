#include "launch/exposed_kernels.hpp"

#include "memory/addressing.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <map>

namespace oclkit::core {
namespace {

std::atomic<bool> any_exposed{false};

// Each entry holds a reference, so no other kernel can get its address.
struct Exposed {
  std::mutex mutex;
  std::map<cl_kernel, std::shared_ptr<ExposedKernel>> kernels;

  void drop_unused() {
    for (auto entry = kernels.begin(); entry != kernels.end();) {
      cl_uint references = 0;
      clGetKernelInfo(entry->first, CL_KERNEL_REFERENCE_COUNT, sizeof references, &references, nullptr);
      entry = references == 1 ? kernels.erase(entry) : std::next(entry);
    }
  }
};

// These interfaces pass plain cl_mem handles, whose contents we do not see and whose addresses we cannot fix.
void check_pointer_use(const format::Kernel &kernel, const DeviceInfo &device) {
  if (kernel.language == format::Language::opencl) return;
  const auto holds = [](const format::Parameter &parameter) { return parameter.type.holds_pointers(); };
  if (std::any_of(kernel.parameters.begin(), kernel.parameters.end(), holds) ||
      (kernel.needs_addresses && !has_fixed_buffers(device)))
    throw Error(kernel.name + " follows pointers in its data, which this interface cannot keep valid; launch it with "
                              "<oclkit/oclkit.hpp> or <oclkit/oclkit.h>",
                CL_INVALID_KERNEL);
}

} // namespace

std::size_t skew_of(cl_mem memory) {
  // For a sub-buffer, this includes its offset.
  const auto *host = OCLKIT_QUERY(const char *, clGetMemObjectInfo, memory, CL_MEM_HOST_PTR);
  if (reinterpret_cast<std::uintptr_t>(host) % max_alignment == 0) return 0;
  cl_context context = OCLKIT_QUERY(cl_context, clGetMemObjectInfo, memory, CL_MEM_CONTEXT);
  std::vector<cl_device_id> devices(OCLKIT_QUERY(cl_uint, clGetContextInfo, context, CL_CONTEXT_NUM_DEVICES));
  check(clGetContextInfo(context, CL_CONTEXT_DEVICES, devices.size() * sizeof(cl_device_id), devices.data(), nullptr),
        "clGetContextInfo");
  DeviceInfo device;
  device.type = OCLKIT_QUERY(cl_device_type, clGetDeviceInfo, devices.at(0), CL_DEVICE_TYPE);
  device.unified_memory = OCLKIT_QUERY(cl_bool, clGetDeviceInfo, devices.at(0), CL_DEVICE_HOST_UNIFIED_MEMORY);
  return skew_of(device, host, 0);
}

ExposedKernel::ExposedKernel(std::shared_ptr<Instance> instance, const format::Kernel &kernel,
                             const format::Variant &variant)
    : instance_(std::move(instance)), kernel_(kernel), launcher_(*instance_, kernel, variant, 0),
      driver_(dynamic_cast<DriverExecutor &>(*launcher_.executor)), handle_(driver_.expose()),
      values_(launcher_.argument_count), results_(launcher_.argument_count) {}

Handle<cl_kernel> ExposedKernel::create(const std::shared_ptr<Instance> &instance, const format::Kernel &kernel) {
  auto &exposed = immortal<Exposed>();
  const std::lock_guard lock(exposed.mutex); // also guards the Instance
  if (format::is_adapted(kernel.parameters))
    throw Error(kernel.name + " has more than three indices, or a reduction that is large or of variable size, so it "
                              "cannot be a plain cl_kernel; launch it through its stub",
                CL_INVALID_KERNEL_DEFINITION);
  const format::Variant &variant = instance->variant_of(kernel);
  if (kernel.language == format::Language::opencl && variant.hidden.empty() && variant.footprint < 0 &&
      variant.private_size < 256)
    return instance->create_kernel(kernel, variant, variant.symbol);

  check_pointer_use(kernel, instance->context().device());
  exposed.drop_unused();
  const auto made = std::make_shared<ExposedKernel>(instance, kernel, variant);
  exposed.kernels[made->handle_] = made;
  any_exposed = true;
  return Handle<cl_kernel>::share(made->handle_);
}

void ExposedKernel::drop_unused() {
  if (!any_exposed || !driver_usable()) return;
  auto &exposed = immortal<Exposed>();
  const std::lock_guard lock(exposed.mutex);
  exposed.drop_unused();
}

std::shared_ptr<ExposedKernel> ExposedKernel::find(cl_kernel kernel) {
  if (!any_exposed) return nullptr;
  auto &exposed = immortal<Exposed>();
  const std::lock_guard lock(exposed.mutex);
  const auto found = exposed.kernels.find(kernel);
  return found == exposed.kernels.end() ? nullptr : found->second;
}

void ExposedKernel::check_index(cl_uint index) const {
  if (index >= results_.size())
    throw Error(kernel_.name + " takes " + std::to_string(results_.size()) + " arguments, so none has the index " +
                    std::to_string(index),
                CL_INVALID_ARG_INDEX, "clSetKernelArg");
}

void ExposedKernel::bind_argument(cl_uint index, std::size_t size, const void *value) {
  BoundArgument &argument = launcher_.arguments[index];
  const format::Parameter &parameter = *argument.parameter;
  if (parameter.role == format::Role::value && value) {
    if (argument.element.kind != Element::floating || !argument.data)
      launcher_.has_passed &= values_[index] == std::string_view(static_cast<const char *>(value), size);
    argument.data = values_[index].assign(static_cast<const char *>(value), size).data();
    argument.bytes = size;
  } else if ((parameter.role == format::Role::buffer || parameter.is_reduction()) && size == sizeof(cl_mem)) {
    cl_mem memory = nullptr;
    if (value) std::memcpy(&memory, value, size);
    const std::pair before(argument.bytes, argument.skew);
    argument.bytes = memory ? OCLKIT_QUERY(std::size_t, clGetMemObjectInfo, memory, CL_MEM_SIZE) : 0;
    argument.skew = memory ? skew_of(memory) : 0;
    launcher_.has_passed &= before == std::pair(argument.bytes, argument.skew);
    if (parameter.is_reduction()) results_[index] = Handle<cl_mem>::share(memory);
  }
}

void ExposedKernel::launch(cl_command_queue queue, const Grid &grid, const Order &order) {
  const bool is_entry = kernel_.language != format::Language::opencl;
  const unsigned indices = kernel_.index_count();
  IndexSpace space;
  space.dimensions = is_entry ? std::max(indices, 1U) : grid.dimensions;
  for (unsigned d = 0; d < 3; ++d) {
    if (is_entry && d >= indices && grid.global[d] > 1)
      throw Error(kernel_.name + " has " + std::to_string(indices) + " ocl_index parameters, so its global size in " +
                      "xyz"[d] + " must be 1, not " + std::to_string(grid.global[d]),
                  CL_INVALID_GLOBAL_WORK_SIZE);
    if (Wide{kernel_.first_index} + grid.offset[d] + grid.global[d] > INT64_MAX)
      throw Error(kernel_.name + ": the range ends past the largest index, 2^63 - 1", CL_INVALID_GLOBAL_WORK_SIZE);
    space.begin[d] = !is_entry || d < indices ? kernel_.first_index + static_cast<std::int64_t>(grid.offset[d]) : 0;
    space.end[d] = space.begin[d] + static_cast<std::int64_t>(grid.global[d]);
    // An entry cannot tell its work-group's size, and reductions have rules of their own for it.
    if (grid.local[0] != 0 && kernel_.partial_size == 0)
      space.local[d] = d < std::min(space.dimensions, grid.dimensions) ? std::max<std::size_t>(grid.local[d], 1) : 1;
  }
  cl_uint reductions = 0;
  for (std::size_t i = 0; i < results_.size(); ++i) {
    const format::Parameter &parameter = kernel_.parameters[indices + i];
    if (!parameter.is_reduction()) continue;
    if (!results_[i])
      throw Error(kernel_.name + ": the reduction '" + parameter.name +
                      "' must be set through this library, not with clSetKernelArg",
                  CL_INVALID_KERNEL_ARGS);
    driver_.set_result(reductions++, results_[i].get(), 0);
  }
  check_indices(kernel_, space);
  launcher_.has_passed &= launcher_.space == space;
  launcher_.space = space;
  launcher_.check();
  driver_.run({queue, space, launcher_.arguments, order});
}

} // namespace oclkit::core

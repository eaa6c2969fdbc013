#include "devices/devices.hpp"

namespace oclkit::core {

Quirks quirks_of(const DeviceInfo &device) {
  const auto version_is = [&](const char *start) { return device.driver_version.rfind(start, 0) == 0; };
  Quirks has;
  has.compiles_at_launch = device.is_cpu();
  if (device.is_pocl()) {
    has.is_generic = has.mixes_up_native_buffers = has.calls_need_assembly = true;
    has.compiles_at_launch = has.needs_wide_offsets = true;
    has.binaries_grow = has.caches_by_headers = true;
    has.reorders_accesses =
        device.is_cpu() && (version_is("3.") || version_is("4.") || version_is("5.") || version_is("6."));
    has.hides_memory_use = device.runs_machine_code();
    has.fences_need_builtin = device.is_cpu();
    has.kernels_call_host = version_is("3.1") || version_is("6.0") || version_is("7.1");
    has.assembly_needs_function = version_is("6.0");
    has.outlives_statics = has.allows_batches = device.runs_machine_code();
  } else if (device.compute_capability != 0) {
    has.mem_fence_orders_device = has.markers_are_slow = has.compiles_during_exit = true;
    has.needs_flush = false;
  } else if (device.platform_name == "Oclgrind") {
    has.is_simulator = has.optimiser_outruns_interpreter = has.mem_fence_orders_device = true;
    has.ends_with_thread_local = has.never_moves_buffers = true;
    has.needs_flush = false;
  } else if (device.platform_name == "Intel(R) OpenCL") {
    has.kernels_call_host = version_is("2026.");
  } else if (device.platform_name == "rusticl" || device.platform_name == "Clover") {
    has.is_generic = true;
  }
  return has;
}

} // namespace oclkit::core

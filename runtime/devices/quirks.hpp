// What we know about particular drivers, and cannot ask them. docs/drivers.md has the evidence.
#pragma once

namespace oclkit::core {

struct DeviceInfo;

/// The defaults suit a driver that follows the specification, and of which nothing more is known.
struct Quirks {
  // Choosing a device.
  bool is_simulator = false; ///< It claims every type of device, and would run machine code unchecked.
  bool is_generic = false;   ///< It also drives GPUs that have a driver from their maker.

  // Building programs.
  bool optimiser_outruns_interpreter = false; ///< It makes intrinsics, such as llvm.fshl, that it cannot run.
  bool mem_fence_orders_device = false;       ///< OpenCL C 1.2's fence holds across work-groups.
  bool fences_need_builtin = false;           ///< Its own fences are empty, but its compiler is clang.
  bool reorders_accesses = false; ///< When it vectorises a work-group, a store may pass the same work-item's load.
  bool binaries_grow =
      false; ///< A binary has the code of the launches so far, and asking for one compiles all kernels.
  bool caches_by_headers = false; ///< Its own cache sees a change to a header that it has read.
  bool hides_memory_use =
      false; ///< It does not tell a kernel's private or local memory, and crashes if that is too much.

  // Machine code.
  bool mixes_up_native_buffers = false; ///< It sorts a native kernel's buffers by age, but not their places.
  bool allows_batches = false;          ///< A native kernel may use buffers that it has not listed, and release them.
  bool kernels_call_host = false;       ///< Trying is no way to find out, since PoCL 5.0 aborts.
  bool calls_need_assembly = false;     ///< Such a call must be written as inline assembly.
  bool assembly_needs_function = false; ///< It aborts on assembly that has been inlined into a kernel.

  // Memory.
  bool never_moves_buffers = false; ///< A kernel can use any cl_mem, at the address that it once had as an argument.

  // Queues and launches.
  bool needs_flush = true;         ///< If not, it starts each command at once, or a flush runs the whole queue.
  bool markers_are_slow = false;   ///< A marker costs as much as many launches.
  bool compiles_at_launch = false; ///< It compiles a kernel again for each shape of launch, on a thread of its own.
  bool needs_wide_offsets = false; ///< A 32-bit offset made of several indices hides that accesses are consecutive.

  // Exit.
  bool compiles_during_exit = false;   ///< It has no compiler in the process that static destructors can break.
  bool outlives_statics = false;       ///< Transfers and machine code work after its own static objects have gone.
  bool ends_with_thread_local = false; ///< It cannot be called once the exiting thread's thread_local objects are gone.
};

Quirks quirks_of(const DeviceInfo &device);

} // namespace oclkit::core

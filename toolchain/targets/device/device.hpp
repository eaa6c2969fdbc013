// What the targets that start from the neutral IR share: the kernels around the user's C, and most of its lowering.
#pragma once

#include "targets/common/bodies.hpp"
#include "tune/passes.hpp"
#include "tune/tile/tile.hpp"

namespace oclcc::device {

/// The lowered C of a link. Passes replace functions, so they are known here by name.
struct Code {
  std::unique_ptr<LLVMContext> context = std::make_unique<LLVMContext>();
  std::unique_ptr<Module> module;
  StateLayout state;
  /// For each kernel: its launch kernel and then its finish kernel, or the shims that a wrapper reaches.
  std::vector<std::vector<std::string>> roots;
  /// For each kernel: where it first uses `double`, as a message; else empty.
  std::vector<std::string> double_reasons;
  /// For each kernel: whether all the C and Fortran that it reaches allows fast-math.
  std::vector<bool> fast_math;
  /// For each kernel. A target works on a copy of their module.
  std::vector<tile::Tilings> tilings;

  /// A kernel's roots in `module`, or in a copy of it.
  SmallVector<Function *> roots_in(const Module &copy, size_t kernel) const;
};

/// Joins, optimises and lowers the neutral IR. A kernel that no device can run loses every image of that side.
Code make_code(Link &link);

/// Fills in what an entry's variant says of its arguments, its faults and its work-groups, and calls describe_sizes.
void describe_entry(format::Variant &variant, const format::Kernel &kernel, ArrayRef<Function *> roots);
/// Fills in how many bytes of parameters, private memory and local memory an entry takes.
void describe_sizes(format::Variant &variant, ArrayRef<Function *> roots);
/// Lists a kernel's tilings, whose program is the next that the manifest gets. `publish` names each one's kernel.
void describe_tilings(const Link &link, format::Variant &variant, const tile::Tilings &tilings,
                      function_ref<std::string(const format::Tiling &)> publish);
/// Adds an image's state buffer to the manifest, with the places of the exports in it, if anything needs it.
void describe_state(Link &link, const format::Image &image, const Code &code);

// ---- The steps of make_code ----

/// On a function that must stay apart from its caller until faults are lowered, and no longer.
constexpr const char *inline_later = "oclkit-inline-later";

/// The kernel that a driver launches, which runs `item` for its indices. It takes the arguments of format::Variant,
/// all but the state. If it leaves partial results, the finish kernel follows it.
SmallVector<Function *> make_kernels(Function &item, const format::Kernel &kernel);

/// Makes the function that runs `item` for all of one work-item's indices. It takes the item's arguments after its
/// indices, and then the bounds. It is apart from the kernel so that a fault leaves only it: every work-item must reach
/// the barriers. `own` are the reductions of which each work-item has its own copy.
Function *make_grid_stride_loop(Function &item, const format::Kernel &kernel, ArrayRef<const Reduction *> own);

Function *make_shim(Module &module, const Shim &shim);
/// After optimisation: drops the tests of make_shim that cannot fail, and lowers the rest.
void settle_pointer_checks(Module &module);

/// Whether something that is reached exists only on a CPU.
bool reaches_host_only_code(const Link &link, const Reach &reach);
/// Records why a device cannot run a kernel, in each image of the neutral side. Returns false if it found no reason.
bool find_loss(Link &link, size_t kernel, ArrayRef<Function *> roots);

/// Runs the passes that every device needs.
StateLayout lower(Module &module, const format::Limits &limits);

} // namespace oclcc::device

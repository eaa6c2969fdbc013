// What the nvidia and portable images share: the kernels around the user's C, and most of its lowering.
#pragma once

#include "link/bodies.hpp"
#include "lower/passes.hpp"
#include "targets/device/wrappers.hpp"

#include <llvm/Analysis/LoopInfo.h>

namespace oclcc::device {

/// The lowered C of a link. Passes replace functions, so they are known here by name.
struct Code {
  std::unique_ptr<Module> module;
  Wrappers wrappers;
  StateLayout state;
  /// For each kernel: its launch kernel and then its finish kernel, or the shims that a wrapper reaches.
  std::vector<std::vector<std::string>> roots;
  /// For each kernel: where it first uses `double`, as a message; else empty.
  std::vector<std::string> double_reasons;
  /// For each kernel: whether all the C and Fortran that it reaches allows fast-math.
  std::vector<bool> fast_math = {};
  KernelSet aliased = {}; ///< they may reach a buffer by an address that they load

  SmallVector<Function *> roots_in(const Module &copy, size_t kernel) const;
};

/// On a function that must stay apart from its caller until faults are lowered, and no longer.
constexpr const char *inline_later = "oclkit-inline-later";

/// Calls get_global_id or the like.
inline Value *work_item(IRBuilderBase &builder, StringRef query, unsigned dimension) {
  return call_builtin(builder, query, builder.getInt64Ty(), {builder.getInt32(dimension)});
}

/// The kernel that a driver launches, which runs `item` for its indices. It takes the arguments of format::Variant,
/// all but the state. If it leaves partial results, the finish kernel follows it.
SmallVector<Function *> make_kernels(Function &item, const format::Kernel &kernel);

Function *make_fast_twin(Function &kernel);
/// The name of a launch kernel's twin, which the module need not have.
inline std::string twin_name(const std::string &kernel) { return kernel + ".fast"; }

/// format::Variant::preferred_group, for a launch kernel.
std::vector<std::uint64_t> preferred_group(Function &kernel, unsigned indices);

/// Whether a loop's counter and tests matter. Where it waits for memory, they cost nothing.
bool is_short_arithmetic(const Loop &loop);
/// Gives such a loop one branch in place of two, as a driver's compiler does for hand-written code.
void join_loop_exits(Module &module);

/// Records why a device cannot run a kernel, in both images. Returns false if it found no reason.
bool find_loss(Link &link, size_t kernel, ArrayRef<Function *> roots);

std::string find_double(const format::Kernel &kernel, ArrayRef<Function *> roots);

/// Makes each portable variant that computes with `float` need subnormal numbers, unless its arithmetic is relaxed.
void note_denormals(Link &link, const Code &code);

/// Runs the passes that both images need.
StateLayout lower(Module &module, const format::Limits &limits);

/// Fills in what an entry's variant says of its arguments, faults and private memory.
void describe_entry(format::Variant &variant, const format::Kernel &kernel, ArrayRef<Function *> roots);
std::uint64_t private_size(ArrayRef<Function *> roots);
void describe_sizes(format::Variant &variant, ArrayRef<Function *> roots);
/// The nvidia image is one program, which such a kernel would keep from building.
void lose_what_ptx_cannot_hold(Link &link, const Code &code);

/// Adds an image's state buffer to the manifest, with the places of the exports in it, if anything needs it.
void describe_state(Link &link, format::Image image, const Code &code);

} // namespace oclcc::device

namespace oclcc {

/// The CUDA SDK's files, or empty paths.
struct CudaSdk {
  std::string libdevice, ptxas;
};
CudaSdk find_cuda(const Options &options);

/// Each takes a copy of `code.module` to change.
void build_nvidia(Link &link, const device::Code &code, Module &module, const CudaSdk &sdk);
void build_portable(Link &link, const device::Code &code, Module &module);

} // namespace oclcc

// The parts of the native target. The layouts that they generate code for are in format/abi.h.
#pragma once

#include "format/abi.h"
#include "targets/target.hpp"
#include "tune/vectorize/plan.hpp"

namespace oclcc::native {

constexpr const char *image = "native";
/// The archive that is built from libc/native.
constexpr const char *library = "libnative.a";

std::shared_ptr<Target> create();

struct VectorizeOptions {
  bool always = false; ///< even where the scalar loop looks faster
};

/// void run(const oclkit_native_chunk *): loops over the chunk's indices and calls the plan's gang, or its item if
/// there is no gang. It will inline the call. `baseline` is the baseline's run, if this is another level's.
Function *make_run(const vectorize::Plan &plan, Function *baseline, const format::Kernel &kernel);

/// A run that covers as much of a chunk as it can with the plan's tile, and gives the rest to `general`.
Function *make_tiled_run(const vectorize::Plan &plan, Function &general, const format::Kernel &kernel);

/// A run that calls one of two others, by oclkit_native_chunk::disjoint.
Function *make_run_by_overlap(Function &disjoint, Function &overlapping);

Value *load_field(IRBuilderBase &builder, Type *type, Value *structure, size_t offset);
/// One dimension's begin and end.
std::pair<Value *, Value *> load_bounds(IRBuilderBase &builder, Value *chunk, unsigned dimension);
/// Enters the chunk's thread, and returns the item's arguments, but for its indices.
SmallVector<Value *> start_run(IRBuilderBase &builder, Value *chunk, Function &item, const format::Kernel &kernel);

/// How to run a kernel's `item` at a level, as far as the options allow, with the remarks that they ask for.
/// The plan for buffers that overlap makes no remarks.
vectorize::Plan plan_for(const Link &link, const VectorizeOptions &options, Function &item,
                         const format::Kernel &kernel, oclkit_native_level level, bool buffers_are_disjoint);

/// Fills in format::Variant::tile and format::Variant::chunk.
void describe_chunks(const vectorize::Plan &plan, format::Variant &variant);

/// oclkit_native_kernel::finish, for a kernel with reductions.
Function *make_finish(Module &module, const format::Kernel &kernel);

/// The levels that are worth building for a link, lowest first.
SmallVector<oclkit_native_level> levels_for(const Link &link);

/// Copies `roots`, and what they call, for a level's instruction set. Returns the copies of `roots`.
SmallVector<Function *> clone_for_level(ArrayRef<Function *> roots, oclkit_native_level level);

/// Makes the code list the blocks that it holds of the host's heap, through libc/native/heap.c. Returns
/// oclkit_module::release, or null if no block needs it.
Function *track_heap(Module &module);

/// Makes recursion and alloca check the stack, and traps report themselves, through libc/native/faults.c.
void insert_fault_checks(Module &module);

/// A C function behind a wrapper is run like a kernel with no index, whose first argument receives the result.
format::Kernel shim_kernel(const Shim &shim);
Function *make_shim_item(Module &module, const Shim &shim);

/// Adds the programs of each .cl file that has a wrapper. The shims' items are the last of `items`, which are by slot,
/// and must have their fault checks.
void add_wrapper_programs(Link &link, ArrayRef<Function *> items);

/// For code that no pass will change any more.
void prepare_for_arm(Module &module);

} // namespace oclcc::native

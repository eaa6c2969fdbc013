// Passes and estimates that only make a device's code faster. The code is right without any of them.
#pragma once

#include "link/adapter.hpp"
#include "lower/passes.hpp"
#include "support/target.hpp"

#include <llvm/Analysis/LoopInfo.h>

namespace oclcc::tune {

// ---- Before the lowering ----

/// Inlines the functions that get one of the item's arrays.
void expose_updates(Function &item, Argument &array);
/// If `item` only ever adds to the reduction's elements, makes those additions safe for a whole work-group at once.
bool share_counters(Function &item, const Reduction &reduction);
/// If it can, makes `item` update a large reduction atomically, and in a way that no order of the updates can change.
SharedForm share_array(Function &item, const Reduction &reduction);
/// Adds atomically to 32 or 64 bits, with 32-bit atomics alone. The sum is right once all additions have ended.
void emit_count(IRBuilderBase &builder, Value *address, Value *amount);

// ---- Afterwards ----

/// Gives the global address space to each pointer that is loaded from memory and cannot be in another.
void mark_global_pointers(Module &module);
/// Whether nothing but loads uses a pointer.
bool is_only_read(const Value &pointer);

/// Adds the specialised copy of a launch kernel, which format::Variant::fast_symbol names.
void specialize(Function &kernel);
/// Lets that copy assume that the pointers in its structs do not alias. `parameters` are the kernel's, without indices.
void separate_member_pointers(Function &copy, ArrayRef<format::Parameter> parameters);
/// Whether a pointer is a member of a struct argument, and one that a launch checks.
bool is_member_pointer(const Value &pointer, ArrayRef<format::Parameter> parameters);
/// Null if the kernel has none.
Function *specialized_copy(Function &kernel);

/// In such a copy: keeps in a register what one round of a loop stores and the next loads.
void forward_stores(Function &function);

/// Makes a specialised copy run several indices in each work-item, if that pays. Returns format::Variant::fast_span.
unsigned coarsen(Function &copy, unsigned first_bound, unsigned indices);

/// Chooses format::Variant::preferred_group for a launch kernel.
std::vector<std::uint64_t> preferred_group(Function &kernel, unsigned indices);

/// Whether a loop's counter and tests are much of its work. In a loop that waits for memory, they cost nothing.
bool is_short_arithmetic(const Loop &loop);
/// Gives such a loop one branch in place of two, as a driver's compiler does for hand-written code.
void join_loop_exits(Module &module);

// ---- Before a GPU's code generator ----

/// Gives a counter to each innermost loop that ends by comparing pointers.
void count_pointer_loops(Module &module);
/// Unrolls short counted loops that may also end early, as searches and iterations to a tolerance do.
void unroll_loops_with_early_exits(Module &module, const PassOptions &passes);

/// This sees through a pointer that a loop advances, as those over C++'s iterators do.
bool is_from_buffer(const LoadInst &load);
/// Starts the loads from buffers in each round of a loop together.
void hoist_loads(Module &module);

/// Gives each access that would take four or more pieces a path for when its address is aligned.
void try_aligned_accesses(Module &module);

/// For the host's side, after inlining.
void split_float_pairs(Module &module);
/// Orders the operands of sums and products alike, for LLVM's vectoriser.
void put_loads_last(Module &module);

} // namespace oclcc::tune

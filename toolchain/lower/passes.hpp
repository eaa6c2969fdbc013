// The lowering of the neutral IR. Each pass removes one thing that a device lacks, and its file opens with what it
// promises afterwards. targets/device/lower.cc gives the order of the common passes, and each target that of the rest.
#pragma once

#include "support/ir.hpp"

namespace oclcc {

/// Address spaces, numbered as NVPTX numbers them. A flat pointer is C's own: it may point into any of the others.
enum AddressSpace : unsigned {
  flat_space = 0,
  global_space = 1,
  local_space = 3,
  constant_space = 4,
  private_space = 5
};

/// In OpenCL C a flat pointer is a number with its space in the top three bits.
/// Those of a real address are all zeros or, as on Intel's GPUs, all ones; a tag flips some of them.
constexpr unsigned tag_shift = 61;
constexpr std::uint64_t tag_of(unsigned space) {
  return space == private_space ? 1 : space == local_space ? 2 : space == constant_space ? 3 : 0;
}
/// Whether such a number is an address in a space.
Value *has_tag(IRBuilderBase &builder, Value *address, unsigned space);

/// Attributes of the functions that the outside calls. Nothing in the module calls them.
namespace root {
constexpr const char *any = "oclkit-root";
constexpr const char *kernel = "oclkit-kernel";     ///< a driver launches it; other roots are called by wrappers
constexpr const char *once = "oclkit-once";         ///< it runs as one work-item
constexpr const char *barriers = "oclkit-barriers"; ///< it must run to its end, even after a fault
constexpr const char *state = "oclkit-state";       ///< its last parameter is the state buffer
constexpr const char *reports = "oclkit-reports";   ///< it can fault or print
constexpr const char *stops = "oclkit-stops"; ///< a wrapper passes it a flag, before the state, which a fault sets
constexpr const char *group = "oclkit-group"; ///< its value is the one size of work-group that it runs in
} // namespace root

/// Calls one of OpenCL C's own functions, such as get_local_id. A target that lacks them translates them.
CallInst *call_builtin(IRBuilderBase &builder, StringRef name, Type *result, ArrayRef<Value *> arguments = {});
/// The name of the OpenCL C function that a call_builtin calls; else empty.
StringRef builtin_name(const Value &value);
/// Calls get_global_id or the like.
inline Value *work_item(IRBuilderBase &builder, StringRef query, unsigned dimension) {
  return call_builtin(builder, query, builder.getInt64Ty(), {builder.getInt32(dimension)});
}
/// Whether the work-group has a single work-item, as it has on a CPU. Code must be right with `false` in any case.
inline Value *is_alone(IRBuilderBase &builder) { return call_builtin(builder, "alone", builder.getInt1Ty()); }

/// Emits a call that reports an `enum oclkit_fault` and ends the work-item.
void emit_fault(IRBuilderBase &builder, unsigned fault);

/// The libm function, without its `f`, that an instruction or a declared function stands for, if every device has it.
StringRef math_name(const Value &value);
bool is_device_math(StringRef c_name);

/// Turns each call of `source`, which takes nothing and returns a pointer, into a parameter that the callers pass on.
/// In a root, `make` provides the value at the builder.
void pass_down(Module &module, StringRef source, function_ref<Value *(IRBuilderBase &)> make);

/// All the functions that call `callee`, directly or not.
SetVector<Function *> callers_of(Function *callee);

// ---- Before optimisation ----

/// Turns IR that was made for the host, with its headers, into that of the neutral side.
void adopt_host_code(Module &module);
void regroup_arguments(Module &module);
void prepare_for_devices(Module &module);
/// Replaces an instruction by a call that stands for a construct which no device has.
void mark_unsupported(Instruction &instruction, StringRef what);
/// What a call left by prepare_for_devices stands for, such as "inline assembly"; else empty.
StringRef unsupported_construct(const GlobalValue &value);

// ---- For every device ----

/// `simplify` runs the optimiser again.
void fold_long_double(Module &module, function_ref<void()> simplify);
void forget_assumptions(Module &module);
void lower_function_pointers(Module &module);
void lower_variadics(Module &module);
void lower_vectors(Module &module);
void lower_memory_intrinsics(Module &module);
void lower_rare_intrinsics(Module &module);
/// Whether the passes here can remove an intrinsic, or the targets know it.
bool is_supported_intrinsic(const Function &intrinsic);
void lower_wide_conversions(Module &module);
void lower_atomics(Module &module);
void lower_recursion(Module &module);
/// Takes `size` bytes of the work-item's explicit stack, and sets the top of that stack.
Value *push_stack(IRBuilderBase &builder, Value *size, Align align);
void pop_stack(IRBuilderBase &builder, Value *top);
void lower_dynamic_allocas(Module &module);
void provide_stack(Module &module, std::uint64_t size);
void lower_thread_locals(Module &module);
void lower_stops(Module &module);

struct StateSizes {
  std::uint64_t heap, output, stack;
};
struct StateLayout {
  std::uint64_t size = 0;
  std::string initial;
  std::uint64_t output_offset = 0, output_size = 0, heap_size = 0;
  StringMap<std::uint64_t> offsets; ///< of variables, by name
};
/// All that OpenCL promises of a buffer's address.
constexpr std::uint64_t state_alignment = 128;
constexpr const char *init_kernel = "__oclkit_init";
StateLayout lower_globals(Module &module, const StateSizes &sizes);
void provide_state(Module &module);
/// Replaces a variable that only instructions use. In each function, `make` gives the new address once.
void replace_uses(GlobalVariable &variable, function_ref<Value *(IRBuilderBase &)> make);

/// Writes a constant as it lies in memory. `address` gets each part that is not a plain number, with its offset.
void write_constant(const DataLayout &layout, Constant *constant, std::string &bytes, std::uint64_t offset,
                    function_ref<void(Constant *, std::uint64_t)> address);

// ---- For OpenCL C ----

void expand_constant_expressions(Module &module);
void form_multiply_adds(Module &module);
/// The same for the products that two sums use, and nothing else, which saves an operation and a register.
void fuse_shared_products(Module &module);
void lower_integer_intrinsics(Module &module);
void lower_wide_division(Module &module);
/// Replaces an atomic update by a loop around compare-and-swap.
void expand_to_compare_and_swap(AtomicRMWInst &update);
void split_accesses(Module &module);
/// Whether a load is one call of OpenCL C's vload4 or vload8, which need no alignment.
inline bool is_loaded_as_bytes(const Type *type, Align align, bool is_volatile) {
  return align == 1 && !is_volatile && (type->isIntegerTy(32) || type->isIntegerTy(64));
}
void lower_wide_integers(Module &module);
void infer_address_spaces(Module &module);
void lower_flat_accesses(Module &module);
void make_reducible(Module &module);

} // namespace oclcc

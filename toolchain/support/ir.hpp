// Small tools for reading and building IR.
#pragma once

#include "support/llvm.hpp"

namespace oclcc {

/// The instructions of one class, listed first so that the caller may change the function.
template <class Kind = Instruction> SmallVector<Kind *> all_of_kind(Function &function) {
  SmallVector<Kind *> found;
  for (Instruction &instruction : instructions(function))
    if (auto *match = dyn_cast<Kind>(&instruction)) found.push_back(match);
  return found;
}

template <class Kind = Instruction> SmallVector<Kind *> all_of_kind(Module &module) {
  SmallVector<Kind *> found;
  for (Function &function : module) append_range(found, all_of_kind<Kind>(function));
  return found;
}

/// The function that an instruction calls directly, even if their types disagree.
Function *callee_of(const Value &value);

inline bool is_callee(const Use &use) {
  return isa<CallBase>(use.getUser()) && cast<CallBase>(use.getUser())->isCallee(&use);
}

SmallVector<CallInst *> calls_to(Module &module, StringRef name);

/// Whether an instruction's result or one of its operands has this type, or is a vector of it.
bool involves(const Instruction &instruction, Type::TypeID scalar);

/// Whether `matches` holds for a value or for one of the nearest `limit` that it is computed from. The search goes on
/// to a load's address only with `through_loads`.
bool is_computed_from(const Value *value, function_ref<bool(const Value *)> matches, bool through_loads,
                      size_t limit = SIZE_MAX);

/// The cycles of calls, callees first; and all the functions in them.
std::vector<SmallVector<Function *>> call_cycles(Module &module);
DenseSet<const Function *> recursive_functions(Module &module);

bool has_loops(const Function &function);
/// Whether some loop has several entries.
bool is_irreducible(Function &function);

/// Moves the builder before an instruction. If that has no source line, the builder gets line 0, since a call needs a
/// line wherever its function has lines.
void prepare_call_at(IRBuilderBase &builder, Instruction *instruction);

/// Calls a function by name, declaring it from the arguments if need be.
CallInst *call_named(IRBuilderBase &builder, const Twine &name, Type *result, ArrayRef<Value *> arguments = {});

/// Replaces an instruction's uses, if there is a value, and erases it.
void replace(Instruction *old, Value *value);

/// Returns zero, or nothing, as the builder's function needs.
void return_zero(IRBuilderBase &builder);

/// `size` bytes in the entry block of the builder's function.
AllocaInst *allocate(IRBuilderBase &builder, std::uint64_t size, Align align, const Twine &name = "");
AllocaInst *allocate(IRBuilderBase &builder, Type *type, const Twine &name = "");

/// The bytes that an alloca takes, as a 64-bit number.
Value *allocated_bytes(IRBuilderBase &builder, AllocaInst &memory);
/// Turns the local variables whose addresses are not taken into values. Returns false if there were none.
bool promote_variables(Function &function);

Value *byte_offset(IRBuilderBase &builder, Value *pointer, std::uint64_t offset);

/// Emits `if (condition) body();` at the builder, and leaves the builder after it.
void emit_if(IRBuilderBase &builder, Value *condition, function_ref<void()> body);

/// Emits `for (i = begin; i < end; i += step) body(i);` on signed values, and leaves the builder after it.
void emit_loop(IRBuilderBase &builder, Value *begin, Value *end, Value *step, function_ref<void(Value *)> body);
void emit_loop(IRBuilderBase &builder, Value *count, function_ref<void(Value *)> body);

/// A void function with one block that returns, and the builder before that return.
Function *start_function(IRBuilderBase &builder, Module &module, const Twine &name, ArrayRef<Type *> parameters);

/// Inlines the calls of the functions that are wanted, and then theirs.
void inline_calls(Function &function, function_ref<bool(const Function &)> is_wanted);

/// Moves a function's body, name and attributes to a new one with more parameters. The caller fixes the calls.
Function *append_parameters(Function &function, ArrayRef<Type *> extra, bool variadic = false);

/// Makes a generated function compile like `model`, so that it can inline it and keep its lines.
void inherit_context(Function &generated, const Function &model, unsigned line = 0);

/// Removes the functions and variables that nothing with external linkage reaches.
void remove_dead_code(Module &module);

/// Stops with an internal error if a step has left invalid IR.
void verify(const Module &module, StringRef step);

} // namespace oclcc

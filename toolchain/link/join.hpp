// Joins the objects' IR for one side into one LLVM module.
#pragma once

#include "link/link.hpp"

namespace oclcc {

/// One object's IR, ready to be joined with others.
std::unique_ptr<Module> load_ir(const Object &object, Side side, LLVMContext &context);

/// A copy that is only analysed has neither the initialisers of C++ nor its unwinding.
enum class Purpose { analysis, image };

/// Every object that has IR for the side. Exported variables that none defines are added.
std::unique_ptr<Module> join_objects(const Link &link, Side side, LLVMContext &context,
                                     Purpose purpose = Purpose::analysis);

/// The start of the name of an undefined function that stands for a construct which no device has. The construct's
/// description follows, up to a dot.
constexpr StringLiteral unsupported_prefix = "__oclkit_unsupported.";

/// Makes a file call its own copies of inline functions. The linker keeps one copy, with the rules of some other file.
void call_own_inline_functions(Module &file);

/// Unless all of the user's code assumes that numbers are finite, none of it may: after inlining, the optimiser would
/// apply that assumption to the values that the other code tests.
void confine_fast_math(Module &joined);

/// Whether what these functions reach has arithmetic, and all of it allows fast-math. Ask before optimising, which
/// drops such marks.
bool is_all_fast_math(ArrayRef<Function *> roots);

/// The name that a static variable of a joined module had in its own file, and that file. Both are empty for the rest.
std::pair<StringRef, StringRef> origin_of(const GlobalVariable &variable);

/// Adds the members of one of our own archives that define what the module lacks. The user's definitions win.
void join_library(Module &module, Side side, StringRef archive);

/// Makes all definitions local but the exports and those that `keep` accepts, and drops what these do not reach.
void keep_only(const Link &link, Module &module, function_ref<bool(const GlobalValue &)> keep);

/// Calls a C function with plain values and the addresses of the rest. `arguments` are as `passed_type` says, and
/// `result`, if not null, receives the result's bytes. Returns the result if it is a plain value.
Value *call_c(IRBuilderBase &builder, const format::Function &function, ArrayRef<Value *> arguments, Value *result);

/// The IR type of a number or pointer of at most 8 bytes, as it is stored; null for any other type.
Type *plain_type(LLVMContext &context, const format::Type &type);

/// How generated code holds an argument: a plain value itself, and anything else by address.
Type *passed_type(LLVMContext &context, const format::Parameter &parameter);

/// void item(indices as i64..., arguments as `passed_type` says...): runs one index of a kernel.
/// The targets build their loops around it, without knowing the language or its calling convention.
Function *make_item(Module &module, const format::Function &entry);

} // namespace oclcc

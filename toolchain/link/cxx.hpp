// What C++ expects of its runtime, provided on the joined, unoptimised IR. Afterwards the code is much like C's.
#pragma once

#include "link/join.hpp"

namespace oclcc::cxx {

/// The list of the functions that initialise variables outside functions, in order. It takes llvm.global_ctors' place.
constexpr const char *initializer_list = "oclkit.initializers";
/// On a variable that only its own initialiser changes, and on one of an empty class.
constexpr const char *const_variable = "oclkit-const", *empty_variable = "oclkit-empty";
/// On a variable whose own initialiser is not constant.
constexpr const char *constructed_variable = "oclkit-constructed";
/// On a local static whose function lets callers change it, as a singleton's does. The value is the name of its file.
constexpr const char *lent_variable = "oclkit-lent";
/// From hide_initializers, on a variable that has the value which the initialisers give it.
constexpr const char *computed_variable = "oclkit-computed";
/// On a function with C's linkage that takes or gives a pointer to a function with a va_list.
constexpr const char *lends_argument_list = "oclkit-va-list";
/// With a function's name, that of a file's adapter for it, which calls its thunk.
constexpr StringLiteral import_prefix = "__oclkit_import_";

inline bool is_mangled(const GlobalValue &value) { return value.getName().starts_with("_Z"); }

/// On the neutral side, C++ passes structs as the host does, and C as the neutral processor does. This makes a file's
/// calls into the other language go through thunks.
void call_through_imports(const Link &link, const Object &object, Module &file);

/// Runs the steps below.
void complete(const Link &link, Module &module, Side side, Purpose purpose);

// In these, `roots` are the functions that kernels start with.

/// Evaluates the initialisers that the roots depend on, or has those roots run them once. Drops the other initialisers.
void schedule_initializers(const Link &link, Module &module, ArrayRef<Function *> roots);
/// Drops all initialisers, of local statics too, and marks what they could set as externally initialised. What a local
/// static's initialiser read is still read in its place.
void hide_initializers(Module &module);
/// Makes the initialisation of a static variable safe for indices that run in lockstep.
void lower_guards(Module &module);

/// Turns each throw into a fault. The user's handler that recovers becomes an unsupported construct, or with
/// `can_unwind` keeps the throws that it could catch. Returns whether the code still needs the host's C++ library.
bool lower_exceptions(Module &module, ArrayRef<Function *> roots, bool can_unwind);
/// What became of the handlers that might recover from a throw.
enum class Handler { none, removed, kept };
/// Replaces throws, and the code before them that only builds their messages, by calls of __oclkit_throw. Those whose
/// handler is kept stay, after a call of __oclkit_note_throw.
void replace_throws(Module &module, function_ref<Handler(const CallBase &)> handler_of, bool has_streams);
/// Whether it is __cxa_throw, or a function of the C++ library that only throws.
bool is_throw(const Function &function);

/// Whether it is one of the standard forms of operator new or delete.
bool is_allocation(const Function &function);
/// Whether it is a function of C that prints or ends the program, or one of C++'s standard streams.
bool is_output(const GlobalValue &value);

} // namespace oclcc::cxx

// The steps from flang's IR to a unit's, in the order in which they run.
#pragma once

#include "format/unit.hpp"
#include "frontend/fortran/directives.hpp"
#include "link/writes.hpp"

namespace oclcc::fortran {

/// Makes flang's IR like clang's: no main program, the same processor, and calls of routines
/// with no result that say `void`. Replaces flang's claims about overlap, and adds those about overflow
/// unless integers are to wrap.
void tidy(Module &module, Side side, bool wraps);

/// Makes powers, complex quotients and the extremes of arrays come out as gfortran's do.
void match_gfortran(Module &module);

/// The arguments that the `kernel` directives make reductions.
SmallPtrSet<const Argument *, 4> find_reductions(const Module &module, const Source &source,
                                                 ArrayRef<Directive> directives);

/// Lists the functions and variables that the IR has or needs. Applies the `export` directives.
void describe_symbols(format::Unit &unit, const Module &module, const Source &source, ArrayRef<Directive> directives);

/// Gives each subroutine that the host could launch a thunk, and returns their plain symbols.
/// Applies the `kernel` directives.
std::vector<format::Function> add_entries(Module &module, const Source &source, ArrayRef<Directive> directives);

/// Marks the uses of module variables that hold addresses, which a kernel must not reach.
void forbid_host_variables(Module &module, const Source &source);

/// Expands the default initialisation of derived types and the freeing of their components, which flang leaves to its
/// library and tables.
void expand_derived_types(Module &module);

/// Inlines our versions of flang's run-time routines, and keeps their small temporaries off the heap.
void inline_library(Module &module, Side side, bool optimizes, bool calls_malloc);

/// Marks the calls of routines that our library lacks, which a kernel must not reach.
void forbid_missing_routines(Module &module);

/// Gives each bind(C) procedure the parameters that C passes.
void drop_hidden_lengths(Module &module, const Source &source);

// What the steps share:

/// Puts a call here that makes `problem` a build error if a kernel reaches it.
void forbid(IRBuilderBase &builder, const Twine &problem);

/// On an argument of a thunk's call: the error if the callee writes to it.
constexpr const char *by_value_attribute = "oclkit-by-value";

format::Location location_of(const Function &function);

/// Gives a custom reduction its thunks, which are named by the parameter.
void add_reduction_thunks(Function &kernel, const Procedure &owner, const format::Parameter &parameter,
                          const Directive::Reduction &reduction, const Directive &directive, const Source &source);

/// Tells the optimiser that a function's arguments are no module variables.
void separate_arguments(Function &function);

} // namespace oclcc::fortran

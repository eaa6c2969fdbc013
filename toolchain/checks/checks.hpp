// The checks that keep an ordinary mistake from becoming a wrong answer. They read a copy of the joined IR, so they
// hold for C and Fortran alike and leave the images' code as it is.
#pragma once

#include "link/link.hpp"

namespace oclcc {

/// Fails if indices race, if a kernel misuses a reduction, or if it reads a table that nothing on the device fills.
/// What only a launch can tell goes into the manifest.
void check_kernels(Link &link);

/// Fails if a kernel reaches a symbol that nothing defines or calls a function with the wrong arguments, and warns of
/// variables that look as if the host means to set them. `roots` has one list for each kernel.
void check_references(const Link &link, Module &module, ArrayRef<SmallVector<Function *>> roots);

namespace checks {

// In these, `item` is the kernel as `flatten` leaves it.

/// Finds the places that several indices write.
void check_races(Function &item, format::Kernel &kernel, Errors &errors);

/// Checks that each partial result flows only into its own update, and notes how minima and maxima treat NaN.
void check_partials(Function &item, format::Kernel &kernel, Errors &errors);

/// stb_ds stirs this seed at each new hash table. Any value will do, so neither a race nor the host's copy matters.
inline bool has_no_right_value(const GlobalVariable &variable) {
  return variable.getName().starts_with("stbds_hash_seed");
}

} // namespace checks
} // namespace oclcc

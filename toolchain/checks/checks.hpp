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

/// One function for each kernel: an entry's item, or one that names the C functions which a wrapper calls.
std::vector<Function *> make_roots(const Link &link, Module &module);

/// Drops what the items do not reach, and inlines their calls, in a time that grows as the code does. Only recursion
/// and very large trees of calls stay calls. Every load and store of shared memory stays where the source has it.
void flatten(const Link &link, Module &module, ArrayRef<Function *> items);

/// Folds constants, and removes the code that they rule out.
void fold_constants(Module &module);

// In these, `item` is the kernel as `flatten` leaves it.

/// Finds the places that several indices write.
void check_races(ArrayRef<Function *> items, MutableArrayRef<format::Kernel> kernels, Errors &errors);

/// Checks that each partial result flows only into its own update, and notes how minima and maxima treat NaN.
void check_partials(Function &item, format::Kernel &kernel, Errors &errors);

/// stb_ds stirs this seed at each new hash table. Any value will do, so neither a race nor the host's copy matters.
inline bool has_no_right_value(const GlobalVariable &variable) {
  return variable.getName().starts_with("stbds_hash_seed");
}

/// flang calls the variable `work` of the procedure `f` _QFfEwork, or _QMmFfEwork inside the module `m`.
inline bool is_saved_local(StringRef name) { return name.starts_with("_Q") && name.contains('F'); }

/// clang calls the static `count` of the function `f` f.count, and the link numbers statics of one name.
inline std::string source_name(StringRef name) {
  if (name.starts_with("_Z")) return as_written(name);
  while (name.contains('.') && all_of(name.rsplit('.').second, isDigit)) name = name.rsplit('.').first;
  if (name.starts_with("_Q")) return name.substr(name.find_last_of('E') + 1).str();
  if (name == "__BLNK__") return "the blank common block";
  return name.substr(name.rfind('.') + 1).str();
}

} // namespace checks
} // namespace oclcc

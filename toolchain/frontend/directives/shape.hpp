// What the directives of one `target` region say of how it may run. The front end leaves this in the region's IR.
#pragma once

#include "format/signature.hpp"
#include "support/llvm.hpp"

namespace oclcc::directives {

/// The named metadata of a module whose source has `requires unified_shared_memory`.
constexpr const char *shares_memory_mark = "oclkit.shares_memory";

/// A region of Fortran's is named so, and then by the number that the host knows it by.
constexpr StringLiteral fortran_region_prefix = "__omp_offloading_fortran_";

/// The calls that start the loops whose iterations may become indices have levels, from 0 for the outermost.
void mark_level(CallInst &call, unsigned level);
std::optional<unsigned> level_of(const CallInst &call);

struct Shape {
  /// A variable that the region's outermost constructs reduce.
  struct Reduced {
    std::string name;
    format::Role role;
    format::Type type;  ///< a number; or, if the program has declared the reduction, a struct's size alone
    std::int64_t count; ///< 0 if it is no constant
    std::int64_t first;
    bool is_behind_pointer;
    bool is_logical; ///< by `&&` or `||`
    bool has_initializer;
  };

  unsigned levels = 0; ///< how many loops the Fortran front end has marked
  bool has_teams = false;
  /// Nothing but directives stands between `target` and a loop that teams or threads share.
  bool is_loop = false;
  bool has_threads = false; ///< that loop's iterations may run in any order even in one team
  /// Each iteration only gives values to scalars, and then runs one loop that its threads share.
  bool has_inner_loop = false;
  bool has_signed_counters = true; ///< in the loops of all its directives
  bool has_limits = false;         ///< a clause may leave only one thread
  std::string why_serial;          ///< if not empty, why it must run in order
  std::vector<Reduced> reductions;
  /// The variables from outside the region that only an inner construct reduces.
  std::vector<std::string> reduced_inside;

  void store_in(Function &function) const;
  static std::optional<Shape> of(const Function &function);
};

} // namespace oclcc::directives

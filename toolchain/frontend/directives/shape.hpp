// What the directives of one `target` region say of how it may run. The front end leaves this in the region's IR.
#pragma once

#include "format/signature.hpp"
#include "support/llvm.hpp"

namespace oclcc::directives {

struct Shape {
  /// A variable that the region's outermost constructs reduce.
  struct Reduced {
    std::string name;
    format::Role role;
    format::Type type;  ///< a number
    std::int64_t count; ///< 0 if it is no constant
    bool is_behind_pointer;
    bool is_logical; ///< by `&&` or `||`
  };

  bool has_teams = false;
  /// Nothing but directives stands between `target` and a loop that teams or threads share.
  bool is_loop = false;
  bool has_threads = false; ///< that loop's iterations may run in any order even in one team
  bool has_limits = false;  ///< a clause may leave only one thread
  std::string why_serial;   ///< if not empty, why it must run in order
  std::vector<Reduced> reductions;
  /// The variables from outside the region that only an inner construct reduces.
  std::vector<std::string> reduced_inside;

  void store_in(Function &function) const;
  static std::optional<Shape> of(const Function &function);
};

} // namespace oclcc::directives

// The `!$ocl` comments, which flang drops.
#pragma once

#include "frontend/fortran/flang.hpp"

namespace oclcc::fortran {

struct Directive {
  format::Location location;
  std::string module; ///< the latest to begin before it
  bool kernel = false;
  /// The lines on which a kernel's subroutine statement may begin: just one, unless the preprocessor chooses.
  std::uint32_t first_line = 0, last_line = 0;
  std::vector<std::string> indices, exports;
  std::vector<std::pair<std::string, format::Role>> reductions;
};

/// Names are in lower case. Directives that #if leaves out of the first file are left out here too.
std::vector<Directive> read_directives(const Flang &flang, ArrayRef<std::string> files);

} // namespace oclcc::fortran

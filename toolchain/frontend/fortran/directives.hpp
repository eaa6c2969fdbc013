// The `!$ocl` comments, which flang drops.
#pragma once

#include "frontend/fortran/flang.hpp"

namespace oclcc::fortran {

struct Directive {
  format::Location location;
  std::string module; ///< the latest to begin before it
  bool kernel = false;
  std::uint32_t next_statement = 0; ///< its line
  std::vector<std::string> indices, exports;
  struct Reduction {
    format::Role role;
    bool is_logical = false;
    std::string procedure{}, identity{}; ///< of a custom one
  };
  std::vector<std::pair<std::string, Reduction>> reductions;
};

/// Names are in lower case. Directives that #if leaves out of the first file are left out here too.
std::vector<Directive> read_directives(const Flang &flang, const Source &source);

} // namespace oclcc::fortran

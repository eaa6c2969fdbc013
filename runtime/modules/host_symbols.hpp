// Finds the host's own copies of a module's variables, in the symbol tables of the program and its libraries.
#pragma once

#include "format/rules.hpp"

namespace oclkit::core {

struct HostCopy {
  const char *address = nullptr; ///< of the bytes that matter
  std::string initial;           ///< what the program started with there; empty for zeros
};

/// For each variable: no copy, or one, or several if files of one name define it locally. `linked` is null, or
/// oclkit_module::host_variables, which also finds the variables of a stripped program.
std::vector<std::vector<HostCopy>> find_host_copies(const std::vector<format::HostVariable> &variables,
                                                    const void *const *linked);

} // namespace oclkit::core

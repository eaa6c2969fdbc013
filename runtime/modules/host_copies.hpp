// Refuses a launch that would read a variable's first value, after the host has given its own copy another.
#pragma once

#include "modules/host_symbols.hpp"
#include "modules/loaded_module.hpp"

#include <algorithm>

namespace oclkit::core {

/// For one module on one device. Not thread-safe.
class HostCopies {
public:
  explicit HostCopies(LoadedModule &module) : module_(module), is_set_(module.manifest().host_variables.size()) {}

  /// Whether every later launch of the kernel will pass.
  bool is_settled(const format::Kernel &kernel) const {
    return std::all_of(kernel.reads.begin(), kernel.reads.end(),
                       [&](std::uint32_t i) { return is_set_[i] || (!copies_.empty() && copies_[i].empty()); });
  }
  /// Throws, or else takes what the kernel writes as set.
  void check_launch(const format::Kernel &kernel) {
    if (!is_settled(kernel)) compare(kernel);
    for (const std::uint32_t i : kernel.sets) is_set_[i] = true;
  }
  void note_setter(const format::Export &variable);

private:
  void compare(const format::Kernel &kernel);

  LoadedModule &module_;
  std::vector<char> is_set_;                  ///< by position in Module::host_variables
  std::vector<std::vector<HostCopy>> copies_; ///< the same; empty until they are first needed
  std::vector<std::unique_ptr<SharedObject>> libraries_;
};

} // namespace oclkit::core

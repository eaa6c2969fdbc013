// Refuses a launch that would read a variable's first value, after the host has given its own copy another.
#pragma once

#include "modules/host_symbols.hpp"
#include "modules/loaded_module.hpp"

#include <algorithm>

namespace oclkit::core {

/// For one module on one device. Thread-safe.
class HostCopies {
public:
  explicit HostCopies(LoadedModule &module) : module_(module), is_set_(module.manifest().host_variables.size()) {}

  /// Throws, or else takes what the kernel writes as set.
  void check_launch(const format::Kernel &kernel);
  void note_setter(const format::Export &variable);

private:
  LoadedModule &module_;
  std::mutex mutex_;
  std::vector<char> is_set_;                  ///< by position in Module::host_variables
  std::vector<std::vector<HostCopy>> copies_; ///< the same; empty until they are first needed
  std::vector<std::unique_ptr<SharedObject>> libraries_;
};

} // namespace oclkit::core

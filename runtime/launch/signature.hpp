// A kernel's parameters, for layers that set arguments by position. A driver checks only their sizes: it reads an
// integer as a float, and takes a number for a buffer and crashes.
#pragma once

#include "devices/status.hpp"
#include "modules/loaded_module.hpp"

#include <oclkit/argument.hpp>

namespace oclkit::core {

/// An empty one, for a kernel whose source is not known, accepts everything.
class Signature {
public:
  Signature() = default;
  Signature(std::shared_ptr<const LoadedModule> module, const std::string &kernel);

  /// How many arguments the user sets, if that is known. Hidden ones follow them.
  std::optional<std::size_t> size() const;
  /// "argument 2 'a' (float)"
  std::string label(cl_uint index) const;
  /// Throws if the parameter would read the bytes as something else. Zero is a good value of any kind.
  /// If `form` is `buffer`, `value` points to a cl_mem.
  void check(cl_uint index, Argument::Form form, Element type, const void *value) const;

private:
  const format::Parameter *parameter(cl_uint index) const;

  std::shared_ptr<const LoadedModule> module_;
  const format::Kernel *kernel_ = nullptr;
  std::size_t first_ = 0;
};

} // namespace oclkit::core

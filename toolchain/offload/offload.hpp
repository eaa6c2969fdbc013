// OpenMP's `target` regions. clang compiles a file for the host and again for the device, with each region as a
// function. A link makes entries of those, and a table by which the runtime finds them.
#pragma once

#include "link/link.hpp"

namespace oclcc::offload {

/// The section of a host's object that has its device code, as a unit. The host's linker joins these.
constexpr const char *section = ".oclkit.offload";

/// Gives the regions of a file the same new names on both sides, unless other files may have the same regions. Returns
/// whether the file has anything for a device.
bool adopt_regions(Module &host, Object &device);

/// Makes one object with entries from the objects of a program, and then the table for the module that is linked from
/// it.
class Program {
public:
  Program(const std::vector<Object> &objects, const Options &options);
  ~Program();

  bool has_entries() const;
  /// Whether some file has `requires unified_shared_memory`.
  bool shares_memory() const;
  Object object() const;
  /// An object file for the host, which registers the program when it is loaded.
  std::string table(const Link &link) const;

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

} // namespace oclcc::offload

// What the link has found out about a kernel, but only a launch can decide.
#pragma once

#include "format/footprint.hpp"

namespace oclkit::format {

/// Indices write to a limited number of places, so they must not be more than those.
struct Race {
  std::uint32_t dimensions = 0; ///< one bit for each dimension whose indices count
  std::int32_t buffer = -1; ///< the position of the parameter that is written, if `places` is for each element of it
  std::uint64_t places = 1;
  std::string message;
  /// If not empty, only the indices for which its last node is 1 write. There is then one dimension, and one place.
  std::vector<Node> guard;
};

/// A variable that kernels read, or a member of one, of which the host may have a copy of its own.
struct HostVariable {
  std::string name;
  std::string member; ///< may be empty
  Language language = Language::c;
  bool exported = false;
  std::string
      symbol; ///< of the host's copy; ".name" for a local static of C, which each compiler spells in its own way
  bool external = false; ///< else only a local symbol of `source` is the same variable
  std::string source;    ///< the name of the file that defines it, without directories
  std::string
      witness; ///< of a local symbol: an external function of `source`, which shows that the host includes that file
  std::uint64_t size = 0;
  std::uint64_t offset = 0; ///< with `length`: the bytes that matter
  std::uint64_t length = 0;
  bool starts_as_zero = false;
  bool starts_as_address = false; ///< so the loader gives it its first value
  bool starts_unknown = false;    ///< only running its initialiser would tell, so any copy on the host may have changed
  std::string
      computed; ///< if an initialiser gives the first value: two hexadecimal digits for each byte, or "??" for any
  bool cannot_export = false;
  bool has_descriptors = false; ///< the host's copy has another layout, so a kernel may read it only once it is set

  std::string text() const { return member.empty() ? "'" + name + "'" : "'" + member + "' of '" + name + "'"; }
  /// How the host's value gets to a device.
  std::string remedy() const {
    const std::string call = "call " + std::string(name).insert(name.rfind(':', name.find('<')) + 1, "set_");
    if (exported) return call + ", or the module's set";
    if (cannot_export) return "pass its contents to the kernel as an argument, or let a kernel set it";
    if (symbol == "__BLNK__") return "give the common block a name, export it and call its setter";
    if (language == Language::fortran) return "add '!$ocl export(" + name + ")' and " + call;
    return std::string(external ? "mark it" : "drop 'static', mark it") + " OCL_EXPORT and " + call;
  }
};

} // namespace oclkit::format

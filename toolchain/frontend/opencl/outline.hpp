// What the link needs to know about a whole program of OpenCL C, which only clang's tree of it can tell.
#pragma once

#include "support/edits.hpp"
#include "support/options.hpp"

namespace oclcc {

/// A function that calls this one has ended its work-item. The program must declare it, after `stop_support`.
constexpr const char *stop_marker = "oclkit_stop";
/// What the edits in Outline::stops use.
extern const char *const stop_support;

struct Outline {
  /// A function's definition, or a variable at program scope. Sizes are in bytes, and leave out what it uses.
  struct Part {
    std::vector<size_t> uses; ///< once for each mention
    std::uint64_t parameter_size = 0, private_size = 0, local_size = 0, constant_size = 0;
    bool is_generated = false; ///< oclcc wrote it
    /// Keeps a driver from compiling it, in a program that does not use it.
    std::optional<Edit> removal;
    /// It is a kernel that the edits give a last parameter for format::Hidden::caller.
    bool takes_caller = false;
  };
  std::vector<Part> parts;
  StringMap<size_t> kernels;
  /// These make a work-item leave its kernel from a call of the `stop_marker`.
  std::vector<Edit> stops;
  /// The first error, as a whole message. The rest is then empty.
  std::string problem;

  /// The parts that these use, directly or not, and themselves.
  SetVector<size_t> reach(ArrayRef<size_t> roots) const;
  /// The private memory of a kernel and all that it calls.
  std::uint64_t private_size(size_t kernel) const;
};

Outline outline_of(StringRef text, StringRef driver_options, const Options &options);

} // namespace oclcc

// A .cl file may test for extensions, which only the device that runs it can answer. So it is preprocessed for each
// answer.
#pragma once

#include "frontend/invoke.hpp"

namespace oclcc {

/// What the preprocessor makes of a file on the devices that have some extensions.
struct Expansion {
  std::vector<std::string> extensions;
  std::string text;
  std::string problem; ///< the first error, as a whole message
};

/// Checks OpenCL C, as for a device that has every extension that clang knows.
inline Invocation opencl_invocation(const std::string &path) {
  Invocation clang;
  clang.path = path;
  clang.add({"-fsyntax-only", "-x", "cl", "--target=spir64-unknown-unknown", "-cl-std=CL1.2", "-nostdlibinc"});
  return clang;
}

/// Whether a file's kernels are described as on a device that has the extension.
bool is_usual_extension(StringRef name);

/// A device takes the first expansion whose extensions it has, and the last needs none. `main` receives the position of
/// the one that describes the file's kernels. Its warnings are printed, and it has no problem.
std::vector<Expansion> expand_opencl(const Invocation &checker, const Options &options, Dependencies &dependencies,
                                     size_t &main);

} // namespace oclcc

// Joins the user's OpenCL C files to each other, and to the C that they call.
#pragma once

#include "link/wrappers.hpp"

namespace oclcc {

/// How the generated code before the files is called.
struct Binding {
  /// What a function gains at the end of its parameters if it reaches a shim that `needs_hidden`, and passes on.
  std::string hidden_parameters, hidden_arguments;
  std::function<bool(const Shim &)> needs_hidden;
  /// The statements that call C, from a function with the parameters a0, a1, ...
  std::function<std::string(const Shim &)> body;
};

/// The text of a reading's files, with a definition for each C function.
std::string join_opencl(const Reading &reading, const Wrappers &wrappers, const Binding &binding);

} // namespace oclcc

// The inputs of a build at run time.
#pragma once

#include <optional>
#include <string>

namespace oclkit {

/// A file, or text in memory. The name's extension tells the language: .c is C; .cc, .cpp, .cxx and .C are C++; and
/// .f90, .f and their kin are Fortran. Objects, archives and modules are known by their content. Anything else is
/// OpenCL C.
struct Source {
  std::string name; ///< a path; for text, what messages call it
  std::optional<std::string> text;

  static Source file(std::string path) { return {std::move(path), std::nullopt}; }
  static Source opencl(std::string text, std::string name = "source.cl") { return {std::move(name), std::move(text)}; }
  static Source c(std::string text, std::string name = "source.c") { return {std::move(name), std::move(text)}; }
  static Source cxx(std::string text, std::string name = "source.cc") { return {std::move(name), std::move(text)}; }
};

} // namespace oclkit

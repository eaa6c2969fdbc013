// The inputs of a build at run time.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace oclkit::core {

/// A file, or text in memory. The name's extension tells the language: .c is C, and .f90, .f and their kin are
/// Fortran. ELF files and archives are known by their content. Anything else is OpenCL C.
struct Input {
  std::string name; ///< a path; for text, what messages call it
  std::optional<std::string> text;

  static Input file(std::string path) { return {std::move(path), std::nullopt}; }
  static Input opencl(std::string text, std::string name = "source.cl") { return {std::move(name), std::move(text)}; }
  static Input c(std::string text, std::string name = "source.c") { return {std::move(name), std::move(text)}; }
};

struct Recipe {
  std::vector<Input> inputs;
  std::string options;              ///< OpenCL build options. -D, -U and -I reach C too
  std::vector<std::string> c_flags; ///< gcc-style arguments for oclcc; see split_options
};

/// OpenCL C as a driver gets it.
struct DriverSource {
  std::string name;
  std::string text;
  std::string options;
  /// False if the driver has to find headers itself, so that `text` and `options` do not determine the result.
  bool self_contained = true;
};

/// Joins OpenCL C inputs, and puts the text of each header in place of its #include. Headers are looked for beside
/// the file that names them, in the directories of -I, and in the working directory.
DriverSource resolve_includes(const std::vector<Input> &inputs, const std::string &options);

/// A #line directive, with its newline.
std::string line_directive(std::size_t line, const std::string &file);

/// Without a byte order mark, or NULs at the end.
std::string_view bare_text(std::string_view text);

} // namespace oclkit::core

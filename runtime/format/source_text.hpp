// The text of a source file, as the runtime and oclcc both hand it to a compiler.
#pragma once

#include <oclkit/error.hpp>

#include <string_view>

namespace oclkit::format {

/// The text in the bytes of the file `name`, without a byte order mark or NULs at the end. Throws if it is UTF-16.
inline std::string decode_source(const std::string &name, std::string_view bytes) {
  constexpr int build_failure = -11; // CL_BUILD_PROGRAM_FAILURE
  if (bytes.substr(0, 2) == "\xFF\xFE" || bytes.substr(0, 2) == "\xFE\xFF")
    throw Error(name + " is saved as UTF-16; save it as UTF-8", build_failure);
  if (bytes.substr(0, 3) == "\xEF\xBB\xBF") bytes.remove_prefix(3);
  return std::string(bytes.substr(0, bytes.find_last_not_of('\0') + 1));
}

/// A #line directive, with its newline.
inline std::string line_directive(std::size_t line, const std::string &file) {
  std::string text = "#line " + std::to_string(line) + " \"";
  for (const char c : file) {
    if (c == '"' || c == '\\' || c == '\n' || c == '?') text += '\\';
    text += c == '\n' ? 'n' : c;
  }
  return text + "\"\n";
}

/// The decoded text after a #line directive, so that a compiler's messages give `name` wherever the text is put.
inline std::string named_source(const std::string &name, std::string_view bytes) {
  return line_directive(1, name) + decode_source(name, bytes) + "\n\n";
}

} // namespace oclkit::format

// Whole files as bytes, with errors that name the file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace oclkit::core {

/// Empty, with errno set, if it cannot be read.
std::optional<std::string> try_read_file(const std::string &path);

/// Throws an Error with the path and the reason.
std::string read_file(const std::string &path);
void write_file(const std::string &path, std::string_view bytes);

/// Returns false, with errno set, unless every byte was written.
bool write_all(int descriptor, std::string_view bytes);

/// Absolute and without links; empty if it does not exist.
std::string real_path(const std::string &path);

} // namespace oclkit::core

#include "process/files.hpp"

#include <oclkit/error.hpp>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <unistd.h>

namespace oclkit::core {

std::optional<std::string> try_read_file(const std::string &path) {
  constexpr std::size_t largest_file = std::size_t{2} << 30;
  std::error_code no_size; // a pipe or a device
  bool too_large = std::filesystem::file_size(path, no_size) > largest_file && !no_size;
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  for (char block[1 << 14]; file && !too_large;)
    too_large = bytes.append(block, file.read(block, sizeof block).gcount()).size() > largest_file;
  if (too_large) errno = EFBIG;
  return file.eof() && !too_large ? std::optional(std::move(bytes)) : std::nullopt;
}

std::string read_file(const std::string &path) {
  if (auto bytes = try_read_file(path)) return std::move(*bytes);
  const std::string reason = std::strerror(errno);
  const bool relative = std::filesystem::path(path).is_relative();
  throw Error("cannot read '" + path + "': " + reason + (relative ? " (in " + real_path(".") + ")" : ""));
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(write(descriptor, bytes.data(), bytes.size()));
    if (count < 0) return false;
    bytes.remove_prefix(count);
  }
  return true;
}

void write_file(const std::string &path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  file << bytes;
  file.close();
  if (!file) throw Error("cannot write '" + path + "': " + std::strerror(errno));
}

std::string real_path(const std::string &path) {
  std::error_code ignored;
  return std::filesystem::canonical(path, ignored);
}

} // namespace oclkit::core

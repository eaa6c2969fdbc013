#include "process/files.hpp"

#include <oclkit/error.hpp>

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace oclkit::core {

std::optional<std::string> try_read_file(const std::string &path) {
  constexpr std::size_t largest_file = std::size_t{2} << 30;
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return std::nullopt;
  std::string bytes;
  char block[1 << 14];
  ssize_t count = 0;
  struct stat file{};
  bool too_large = fstat(descriptor, &file) == 0 && static_cast<std::size_t>(file.st_size) > largest_file;
  while (!too_large && (count = TEMP_FAILURE_RETRY(read(descriptor, block, sizeof block))) > 0)
    too_large = bytes.append(block, count).size() > largest_file;
  const int error = too_large ? EFBIG : errno;
  close(descriptor);
  errno = error;
  if (count < 0 || too_large) return std::nullopt;
  return bytes;
}

std::string read_file(const std::string &path) {
  if (auto bytes = try_read_file(path)) return std::move(*bytes);
  const std::string reason = std::strerror(errno);
  const bool relative = path.empty() || path[0] != '/';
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
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  const bool written = descriptor >= 0 && write_all(descriptor, bytes);
  if (descriptor < 0 || close(descriptor) != 0 || !written)
    throw Error("cannot write '" + path + "': " + std::strerror(errno));
}

std::string directory_of(const std::string &path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string::npos ? "." : path.substr(0, slash == 0 ? 1 : slash);
}

std::string extension_of(const std::string &path) {
  const std::size_t dot = path.find_last_of("./");
  return dot != std::string::npos && path[dot] == '.' ? path.substr(dot) : "";
}

std::string real_path(const std::string &path) {
  char resolved[PATH_MAX];
  return realpath(path.c_str(), resolved) ? resolved : "";
}

} // namespace oclkit::core

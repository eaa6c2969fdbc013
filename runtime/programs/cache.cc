#include "programs/cache.hpp"

#include "format/record.hpp"
#include "process/files.hpp"
#include "process/settings.hpp"

#include <oclkit/error.hpp>

#include <atomic>
#include <cerrno>
#include <cstring>
#include <ctime>
#include <fcntl.h>
#include <map>
#include <sys/stat.h>
#include <unistd.h>

namespace oclkit::core {
namespace {

enum class Mode { on, read_only, off };

constexpr std::string_view entry_suffix = ".oclkit";
constexpr std::string_view temporary_mark = ".oclkit-";
constexpr std::uint64_t largest_entry = std::uint64_t{1} << 30;
constexpr time_t hour = 3600;

Mode mode() {
  const std::string word = variable("OCLKIT_CACHE");
  if (word.empty() || word == "on" || word == "1") return Mode::on;
  if (word == "read-only") return Mode::read_only;
  if (word == "off" || word == "0") return Mode::off;
  throw Error("OCLKIT_CACHE is '" + word + "', but must be on, read-only or off");
}

std::string entry_path(const std::string &key) { return cache_directory() + "/" + key + std::string(entry_suffix); }

// std::filesystem cannot make a directory that is private from the start.
bool make_directories(const std::filesystem::path &path) {
  if (mkdir(path.c_str(), 0700) == 0 || errno == EEXIST) return true;
  if (errno != ENOENT || !path.has_relative_path() || !make_directories(path.parent_path())) return false;
  return mkdir(path.c_str(), 0700) == 0 || errno == EEXIST;
}

// Entries hold code that we run, so one that another user could have written is not believed.
bool is_trusted(const struct stat &file) {
  return S_ISREG(file.st_mode) && (file.st_uid == geteuid() || file.st_uid == 0) &&
         !(file.st_mode & (S_IWGRP | S_IWOTH));
}

std::optional<std::string> read_entry(const std::string &path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return std::nullopt;
  std::optional<std::string> bytes;
  if (struct stat file{};
      fstat(descriptor, &file) == 0 && is_trusted(file) && static_cast<std::uint64_t>(file.st_size) <= largest_entry) {
    bytes.emplace(file.st_size, '\0');
    bytes->resize(std::max<ssize_t>(read(descriptor, bytes->data(), bytes->size()), 0));
    if (mode() == Mode::on && std::time(nullptr) - file.st_mtime > hour) futimens(descriptor, nullptr);
  }
  close(descriptor);
  return bytes;
}

bool write_entry(const std::string &key, std::string_view bytes) {
  if (!make_directories(cache_directory())) return false;
  std::string temporary = cache_directory() + "/" + key + std::string(temporary_mark) + "XXXXXX";
  const int descriptor = mkostemp(temporary.data(), O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool written = write_all(descriptor, bytes);
  if (close(descriptor) == 0 && written && rename(temporary.c_str(), entry_path(key).c_str()) == 0) return true;
  const int error = errno;
  unlink(temporary.c_str());
  errno = error;
  return false;
}

// Removes the entries that have gone unused longest, and what dead writers left. It touches no file but ours.
void trim(std::uint64_t limit) {
  constexpr std::size_t key_length = 32;
  std::multimap<std::pair<time_t, long>, std::pair<std::filesystem::path, std::uint64_t>> by_age;
  std::uint64_t total = 0;
  std::error_code ignored;
  for (std::filesystem::directory_iterator entry(cache_directory(), ignored), end; entry != end;
       entry.increment(ignored)) {
    const std::string name = entry->path().filename();
    struct stat file{};
    if (name.size() <= key_length || stat(entry->path().c_str(), &file) != 0) continue;
    if (name.substr(key_length) == entry_suffix) {
      by_age.insert({{file.st_mtim.tv_sec, file.st_mtim.tv_nsec}, {entry->path(), file.st_size}});
      total += file.st_size;
    } else if (name.find(temporary_mark) == key_length && std::time(nullptr) - file.st_mtime > hour) {
      std::filesystem::remove(entry->path(), ignored);
    }
  }
  for (auto oldest = by_age.begin(); total > limit; ++oldest) {
    std::filesystem::remove(oldest->second.first, ignored);
    total -= oldest->second.second;
  }
}

} // namespace

std::string cache_directory() {
  if (std::string chosen = variable("OCLKIT_CACHE_DIR"); !chosen.empty()) return chosen;
  if (const std::string base = variable("XDG_CACHE_HOME"); !base.empty()) return base + "/oclkit";
  if (const std::string home = variable("HOME"); !home.empty()) return home + "/.cache/oclkit";
  return {};
}

std::string cache_key(const std::vector<std::string_view> &parts) {
  return format::content_hash(format::write_record(format::RecordKind::cache, toolkit_version(), parts));
}

bool cache_stores() { return mode() == Mode::on; }

std::optional<std::vector<std::string>> cache_load(const std::string &key) {
  if (mode() == Mode::off || cache_directory().empty()) return std::nullopt;
  const auto bytes = read_entry(entry_path(key));
  if (!bytes) return std::nullopt;
  try {
    const format::Record record = format::read_record(*bytes);
    if (record.kind != format::RecordKind::cache || record.manifest != key) throw format::FormatError("wrong key");
    return std::vector<std::string>(record.blobs.begin(), record.blobs.end());
  } catch (const format::FormatError &error) {
    log("ignoring " + entry_path(key) + ": " + error.what());
    return std::nullopt;
  }
}

void cache_store(const std::string &key, const std::vector<std::string_view> &parts) {
  if (!cache_stores()) return;
  const std::uint64_t limit = count_variable("OCLKIT_CACHE_SIZE", 1024, 1 << 30) << 20;
  const std::string directory = cache_directory();
  const std::string entry = format::write_record(format::RecordKind::cache, key, parts);
  // It would push out every other entry, and then itself.
  if (entry.size() > std::min(limit, largest_entry))
    return log("not caching an entry of " + std::to_string(entry.size()) + " bytes: it is over the limit");
  if (!directory.empty() && write_entry(key, entry)) {
    log("cache store " + entry_path(key));
    return trim(limit);
  }
  const std::string reason =
      directory.empty() ? "HOME is not set" : "cannot write in '" + directory + "': " + std::strerror(errno);
  static std::atomic_flag warned = ATOMIC_FLAG_INIT;
  if (!warned.test_and_set()) warn("running without a cache: " + reason + "; set OCLKIT_CACHE_DIR");
}

} // namespace oclkit::core

// The cache's entries for what oclcc has made, and whether one still holds.
#include "format/record.hpp"
#include "process/files.hpp"
#include "process/settings.hpp"
#include "programs/cache.hpp"
#include "programs/oclcc.hpp"

#include <sstream>
#include <sys/stat.h>

namespace oclkit::core {
namespace {

// An entry has these parts, and then a path and its state for each lookup: `missing`, `present` or a hash.
enum EntryPart : std::size_t { stamp_part, directory_part, output_part, fixed_parts };

// Changes when oclcc is rebuilt or upgraded.
std::string compiler_stamp() {
  struct stat file{};
  if (stat(find_oclcc().c_str(), &file) != 0) return {};
  return std::to_string(file.st_size) + " " + std::to_string(file.st_mtime);
}

// A relative path is judged from the working directory, so an entry serves every project that has the same files.
// Projects that differ must not keep replacing that one entry, so each but the first has its own.
std::string own_key(const std::string &key) { return cache_key({key, real_path(".")}); }

bool has_state(const std::string &path, const std::string &state) {
  struct stat file{};
  const bool exists = stat(path.c_str(), &file) == 0 && !S_ISDIR(file.st_mode);
  if (!exists || state == "missing" || state == "present") return exists != (state == "missing");
  const auto bytes = try_read_file(path);
  return bytes && format::content_hash(*bytes) == state;
}

std::optional<std::string> load_if_fresh(const std::string &key) {
  auto entry = cache_load(key);
  if (!entry || entry->size() < fixed_parts || (entry->size() - fixed_parts) % 2 != 0) return std::nullopt;
  if (const std::string stamp = compiler_stamp(); !stamp.empty() && stamp != (*entry)[stamp_part]) return std::nullopt;
  for (std::size_t i = fixed_parts; i < entry->size(); i += 2)
    if (!has_state((*entry)[i], (*entry)[i + 1])) return std::nullopt;
  return std::move((*entry)[output_part]);
}

std::string without_escapes(std::string_view text) {
  std::string path;
  for (std::size_t i = 0; i < text.size(); ++i)
    if (text[i] == '\\' && i + 1 < text.size())
      path += text[++i] == 'n' ? '\n' : text[i];
    else
      path += text[i];
  return path;
}

// Nothing if the file has changed since oclcc began, for then we do not know which text was compiled.
std::optional<std::string> hash_since(const std::string &path, const timespec &started) {
  const auto bytes = try_read_file(path);
  struct stat file{};
  if (!bytes || stat(path.c_str(), &file) != 0 ||
      std::pair(file.st_ctim.tv_sec, file.st_ctim.tv_nsec) > std::pair(started.tv_sec, started.tv_nsec))
    return std::nullopt;
  return format::content_hash(*bytes);
}

} // namespace

std::optional<std::string> load_fresh_output(const std::string &key) {
  if (auto output = load_if_fresh(key)) return output;
  return load_if_fresh(own_key(key));
}

void store_output(const std::string &key, const OclccResult &result) {
  if (!cache_stores()) return;
  std::vector<std::string> parts{compiler_stamp(), real_path("."), result.output};
  // oclcc names a Fortran file from the working directory if it is below that.
  const std::string scratch_name = std::filesystem::path(result.scratch).filename();
  std::istringstream lines(result.lookups);
  for (std::string kind, line; std::getline(lines, kind, ' ') && std::getline(lines, line);) {
    const std::string path = without_escapes(line);
    if (kind == "written" || path.find(scratch_name) != std::string::npos) continue;
    const auto state = kind == "read" ? hash_since(path, result.started) : kind;
    if (!state) return log("not caching: cannot vouch for " + path);
    parts.insert(parts.end(), {path, *state});
  }
  const auto first = cache_load(key);
  const bool is_taken = first && first->size() >= fixed_parts && (*first)[directory_part] != parts[directory_part];
  cache_store(is_taken ? own_key(key) : key, {parts.begin(), parts.end()});
}

} // namespace oclkit::core

// The reader of cache entries. The first byte says what the rest is:
//   s     parts to store, with a NUL between them; the entry is then changed in one place
//   p     the payload of an entry
//   else  a whole entry
#include "programs/cache.hpp"
#include "process/files.hpp"
#include "programs/oclcc.hpp"
#include "target.hpp"

#include <sys/stat.h>

namespace {

using namespace oclkit;

const std::string key(32, 'a');

const std::string &entry_path() {
  static const core::Scratch scratch;
  static const std::string path = [] {
    umask(077);
    setenv("OCLKIT_CACHE_DIR", scratch.path().c_str(), 1);
    unsetenv("OCLKIT_CACHE");
    return scratch.path() + "/" + key + ".oclkit";
  }();
  return path;
}

void store_and_damage(const std::string &path, std::string_view input) {
  const auto parts = pieces(input);
  core::cache_store(key, parts);
  PROPERTY(core::cache_load(key) == std::vector<std::string>(parts.begin(), parts.end()));
  std::string entry = core::read_file(path);
  const std::uint64_t choice = XXH3_64bits(input.data(), input.size());
  const std::size_t place = (choice >> 8) % entry.size();
  if (choice & 8)
    entry.resize(place);
  else
    entry[place] = static_cast<char>(entry[place] ^ (1 << (choice & 7)));
  core::write_file(path, entry);
  PROPERTY(!core::cache_load(key));
}

} // namespace

bool try_input(std::string_view input) {
  if (input.empty()) return false;
  const std::string &path = entry_path();
  const std::string_view rest = input.substr(1);
  if (input[0] == 's') return store_and_damage(path, rest), true;
  const std::string entry = input[0] == 'p' ? with_header(format::RecordKind::cache, rest) : std::string(rest);
  core::write_file(path, entry);
  const auto parts = core::cache_load(key);
  if (!parts) return false;
  PROPERTY(entry.find(key) != std::string::npos);
  for (const std::string &part : *parts) PROPERTY(entry.find(part) != std::string::npos);
  return true;
}

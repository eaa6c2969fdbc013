#include "support/lookups.hpp"

namespace oclcc {
namespace {

using Noted = std::pair<Lookup, std::string>;
SetVector<Noted, std::vector<Noted>, std::set<Noted>> all_lookups;

} // namespace

void note(Lookup kind, const Twine &path) {
  const std::string name = sys::path::remove_leading_dotslash(path.str()).str();
  if (!all_lookups.count({Lookup::written, name})) all_lookups.insert({kind, name});
}

bool look_for(const Twine &path, Lookup kind) {
  const bool found = sys::fs::exists(path) && !sys::fs::is_directory(path);
  note(found ? kind : Lookup::missing, path);
  return found;
}

std::vector<std::string> lookups_of(Lookup kind) {
  std::vector<std::string> paths;
  for (const Noted &noted : all_lookups)
    if (noted.first == kind) paths.push_back(noted.second);
  return paths;
}

std::string lookups_text() {
  constexpr std::array names{"read ", "present ", "missing ", "written ", "module "};
  std::string text;
  for (const auto &[kind, path] : all_lookups) {
    text += names[static_cast<size_t>(kind)];
    for (const char c : path) {
      if (c == '\\' || c == '\n') text += '\\';
      text += c == '\n' ? 'n' : c;
    }
    text += '\n';
  }
  return text;
}

} // namespace oclcc

#include "driver/inputs.hpp"

#include "support/lookups.hpp"

namespace oclcc {
namespace {

std::string escape_for_make(StringRef path, StringRef special = " #\t") {
  std::string escaped;
  for (const char c : path) {
    if (c == '$') escaped += '$';
    if (special.contains(c)) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

/// A file that appears where we found none makes the target stale, however old the file is.
std::string rule_for_missing_files(const std::string &target) {
  std::string places;
  for (const std::string &path : lookups_of(Lookup::missing))
    // make has no way to write these characters inside a function in a rule.
    if (path.find_first_of("()#;\n") == std::string::npos && !sys::fs::exists(path))
      places += " \\\n  " + escape_for_make(path, " \t*?[\\");
  return target + ": $(if $(wildcard" + places + "),oclcc-found-a-new-file)\n.PHONY: oclcc-found-a-new-file\n";
}

} // namespace

std::string depfile_text(const Options &options, const std::string &output, Dependencies files) {
  const DepfileOptions &depfile = options.depfile;
  files.insert(options.option_files.begin(), options.option_files.end());
  const std::string target = depfile.target.empty() ? escape_for_make(output) : depfile.target;
  std::string text = target + ":";
  for (const std::string &file : files) text += " \\\n  " + escape_for_make(file);
  text += "\n";
  if (depfile.phony_targets)
    for (const std::string &file : drop_begin(files)) text += escape_for_make(file) + ":\n";
  if (!depfile.for_gnu_make) return text;
  // With a recipe, even an empty one, make looks at the module's time again once the object is made.
  for (const std::string &module : lookups_of(Lookup::written))
    text += escape_for_make(module) + ": " + target + " ; +@\n";
  return text + rule_for_missing_files(target);
}

} // namespace oclcc

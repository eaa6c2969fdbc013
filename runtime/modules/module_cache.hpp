// The cache's entries for modules that oclcc has built, and whether one still holds.
#pragma once

#include <ctime>
#include <optional>
#include <string>

namespace oclkit::core {

/// Where one run of oclcc looked for its files.
struct Lookups {
  std::string text;    ///< as --lookups writes it
  std::string scratch; ///< the key covers the files in this directory
  timespec started;
};

/// The module, if each file that oclcc read is as it was, and none has appeared where oclcc found nothing.
std::optional<std::string> load_fresh_module(const std::string &key);

void store_module(const std::string &key, const std::string &module, const Lookups &lookups);

} // namespace oclkit::core

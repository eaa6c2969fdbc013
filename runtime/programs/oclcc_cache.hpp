// The cache's entries for what oclcc has made, and whether one still holds.
#pragma once

#include "programs/oclcc.hpp"

#include <optional>

namespace oclkit::core {

/// The output, if each file that oclcc read is as it was, and none has appeared where oclcc found nothing.
std::optional<std::string> load_fresh_output(const std::string &key);

/// `key` must cover the arguments, and the files that were put in the temporary directory.
void store_output(const std::string &key, const OclccResult &result);

} // namespace oclkit::core

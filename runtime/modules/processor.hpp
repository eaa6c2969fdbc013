// What the host's processor can run.
#pragma once

#include <string>

namespace oclkit::core {

/// `feature` is named as gcc names it: "avx2".
bool processor_has(const std::string &feature);

/// The best of enum oclkit_native_level that this processor has.
unsigned processor_level();

} // namespace oclkit::core

#pragma once

#include "targets/target.hpp"

namespace oclcc::portable {

constexpr const char *image = "portable";

std::shared_ptr<Target> create();

/// Makes each variant that computes with `float` need subnormal numbers, unless its arithmetic is relaxed.
void note_denormals(Link &link, const device::Code &code);

} // namespace oclcc::portable

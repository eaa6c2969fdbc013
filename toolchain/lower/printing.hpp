#pragma once

#include "support/ir.hpp"

namespace oclcc {

/// The first step of prepare_for_devices.
void defer_printing(Module &module);

} // namespace oclcc

#pragma once

#include "support/llvm.hpp"

namespace oclcc::bounds {

/// Whether a kernel of OpenCL C gives the same results if a driver that vectorises its work-groups joins strided
/// accesses without regard to their order. Its helpers must be inlined, and its variables promoted. It may always say
/// no.
bool is_order_free(Function &kernel);

} // namespace oclcc::bounds

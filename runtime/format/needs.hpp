// The entries of Variant::needs that are not OpenCL extensions.
#pragma once

namespace oclkit::format {

/// Fences that order memory among all work-groups, for C's acquire, release and sequential orders.
constexpr const char *needs_memory_order = "memory_scope_device";
/// Subnormal numbers in `float` arithmetic.
constexpr const char *needs_denormals = "CL_FP_DENORM";

} // namespace oclkit::format

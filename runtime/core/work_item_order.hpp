// PoCL 3 runs a work-group as a loop that it declares free of dependences. LLVM then joins strided accesses, and moves
// a work-item's store past its own later load. One access in the loop without that declaration makes LLVM check for
// itself, and it still vectorises what is safe.
#pragma once

#include "core/devices.hpp"

namespace oclkit::core {

/// What must come before OpenCL C on this device; usually nothing.
///
/// An assumption counts as an access, and makes no code. This one becomes two new ones, which lack the declaration,
/// once PoCL has made the loop and the first test folds. It goes with each id, since every strided address comes from
/// one. After a barrier PoCL would read a local id again, without the assumption; adding 0 makes it keep the value.
inline const char *ordering_prelude(const DeviceInfo &device) {
  if (!device.is_pocl() || !device.is_cpu() || device.driver_version.rfind("3.", 0) != 0) return "";
  return R"(static inline __attribute__((always_inline, unused)) size_t oclkit_in_order(size_t oclkit_id, size_t oclkit_use) {
  const size_t oclkit_far = oclkit_id + get_group_id(0);
  __builtin_assume((get_local_size(0) > 0x40000000 + oclkit_use) |
                   ((oclkit_far != ~(size_t)0 / 2 - 0xf) & (oclkit_far != ~(size_t)0 / 2 - 0xfc)));
  return oclkit_id;
}
static inline __attribute__((always_inline, unused)) size_t oclkit_global_id(uint oclkit_d) {
  return oclkit_in_order(get_global_id(oclkit_d), oclkit_d);
}
static inline __attribute__((always_inline, unused)) size_t oclkit_local_id(uint oclkit_d) {
  return oclkit_in_order(get_local_id(oclkit_d) + (get_local_size(0) >> 30), 3 + oclkit_d);
}
#define get_global_id oclkit_global_id
#define get_local_id oclkit_local_id
#line 1
)";
}

} // namespace oclkit::core

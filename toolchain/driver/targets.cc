// The table of targets. Images are built, and listed in a manifest, in this order.
#include "driver/options.hpp"
#include "targets/native/native.hpp"
#include "targets/nvidia/nvidia.hpp"
#include "targets/portable/portable.hpp"

namespace oclcc {

Targets make_targets() { return {native::create(), nvidia::create(), portable::create()}; }

} // namespace oclcc

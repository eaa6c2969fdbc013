// PoCL 3 runs a work-group as a loop that it declares free of dependences. LLVM then joins strided accesses, and moves
// a work-item's store past its own later load. One access in the loop without that declaration makes LLVM check for
// itself. It then vectorises less, so kernels that cannot be harmed are left as they are.
#include "programs/build.hpp"

namespace oclkit::core {
namespace {

// An assumption counts as an access, and makes no code. This one becomes two new ones, which lack the declaration,
// once PoCL has made the loop and the first test folds. It goes with each id, since every strided address comes from
// one. After a barrier PoCL would read a local id again, without the assumption; adding 0 makes it keep the value.
// OpenCL C 1.1 has no `static`.
constexpr const char *ordered_ids = R"(
#define OCLKIT_ORDERING __attribute__((internal_linkage, always_inline, unused)) size_t
OCLKIT_ORDERING oclkit_in_order(size_t oclkit_id, size_t oclkit_use) {
  const size_t oclkit_far = oclkit_id + get_group_id(0);
  __builtin_assume((get_local_size(0) > 0x40000000 + oclkit_use) |
                   ((oclkit_far != ~(size_t)0 / 2 - 0xf) & (oclkit_far != ~(size_t)0 / 2 - 0xfc)));
  return oclkit_id;
}
OCLKIT_ORDERING oclkit_global_id(uint oclkit_d) { return oclkit_in_order(get_global_id(oclkit_d), oclkit_d); }
OCLKIT_ORDERING oclkit_local_id(uint oclkit_d) {
  return oclkit_in_order(get_local_id(oclkit_d) + (get_local_size(0) >> 30), 3 + oclkit_d);
}
#define get_global_id(d) (OCLKIT_IS_ORDER_FREE ? get_global_id(d) : oclkit_global_id(d))
#define get_local_id(d) (OCLKIT_IS_ORDER_FREE ? get_local_id(d) : oclkit_local_id(d))
#if __OPENCL_C_VERSION__ >= 200
#define get_global_linear_id() oclkit_in_order(get_global_linear_id(), 6)
#define get_local_linear_id() oclkit_in_order(get_local_linear_id() + (get_local_size(0) >> 30), 7)
#endif
)";

/// A test, which the compiler folds, of whether the function that it stands in has this name.
std::string is_in_function(const std::string &name) {
  std::string test = "(sizeof __func__ == " + std::to_string(name.size() + 1);
  for (std::size_t i = 0; i < name.size(); ++i)
    test += " && (uchar)__func__[" + std::to_string(i) +
            " % sizeof __func__] == " + std::to_string(static_cast<unsigned char>(name[i]));
  return test + ")";
}

} // namespace

std::string ordering_prelude(const DeviceInfo &device, const DriverSource &source) {
  if (source.is_all_order_free || !device.quirks.reorders_accesses) return "";
  // The guard is for a program that builds the source of an earlier program again.
  std::string text = "#ifndef OCLKIT_ORDERING\n#define OCLKIT_IS_ORDER_FREE (0";
  for (const std::string &name : source.order_free) text += " || " + is_in_function(name);
  return text + ")" + ordered_ids + "#endif\n#line 1\n";
}

} // namespace oclkit::core

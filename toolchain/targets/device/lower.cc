// The order of the passes that every device needs.
#include "targets/device/device.hpp"

namespace oclcc::device {
namespace {

constexpr std::uint64_t default_stack = 16 << 10;
constexpr std::uint64_t default_single_stack = 8 << 20;
constexpr std::uint64_t default_heap = 16 << 20;
constexpr std::uint64_t default_output = 4 << 20;

std::uint64_t or_default(std::uint64_t given, std::uint64_t otherwise) { return given != 0 ? given : otherwise; }

} // namespace

StateLayout lower(Module &module, const format::Limits &limits) {
  run_passes(module, "function(lower-constant-intrinsics)");
  for (Function &function : module)
    if (!function.isDeclaration()) EliminateUnreachableBlocks(function);
  forget_assumptions(module);
  lower_function_pointers(module);
  lower_variadics(module);
  run_passes(module, "function(sroa)");
  lower_vectors(module);
  lower_rare_intrinsics(module);
  form_multiply_adds(module);
  lower_wide_conversions(module);
  lower_wide_division(module);
  lower_atomics(module);
  lower_dynamic_allocas(module);
  lower_recursion(module);
  provide_stack(module, or_default(limits.stack, default_stack));
  lower_thread_locals(module);
  lower_memory_intrinsics(module);
  StateLayout state =
      lower_globals(module, {or_default(limits.heap, default_heap), or_default(limits.output, default_output),
                             or_default(limits.stack, default_single_stack)});
  lower_memory_intrinsics(module);
  lower_stops(module);
  provide_state(module);

  for (Function &function : module) {
    if (!function.isDeclaration() && !function.hasFnAttribute(root::any))
      function.setLinkage(GlobalValue::InternalLinkage);
    if (!function.hasFnAttribute(inline_later)) continue;
    function.removeFnAttr(Attribute::NoInline);
    function.addFnAttr(Attribute::AlwaysInline);
  }
  verify(module, "the lowering for devices");
  run_passes(module, "always-inline,globaldce,function(mem2reg)");
  for (IntrinsicInst *call : all_of_kind<IntrinsicInst>(module))
    if (call->isLifetimeStartOrEnd()) call->eraseFromParent(); // inlining has added new ones
  return state;
}

} // namespace oclcc::device

// Removes thread-local variables. Each work-item is a new thread, with a private copy that starts at the initial value.
#include "lower/passes.hpp"

#include <llvm/IR/ReplaceConstant.h>

namespace oclcc {

void lower_thread_locals(Module &module) {
  for (GlobalVariable &variable : module.globals()) {
    if (!variable.isThreadLocal()) continue;
    const std::string source = ("__oclkit_local_" + variable.getName()).str();
    convertUsersOfConstantsToInstructions({&variable});
    replace_uses(variable, [&](IRBuilderBase &builder) { return call_named(builder, source, builder.getPtrTy()); });
    variable.setThreadLocal(false);
    variable.setConstant(true);
    const Align align = module.getDataLayout().getPreferredAlign(&variable);
    const std::uint64_t size = module.getDataLayout().getTypeAllocSize(variable.getValueType());
    variable.setAlignment(align);
    pass_down(module, source, [&](IRBuilderBase &builder) {
      // An atomic on a narrow value touches its whole word.
      Value *copy = allocate(builder, alignTo(size, 4), std::max(align, Align(4)), variable.getName());
      builder.CreateMemCpy(copy, align, &variable, align, size);
      return copy;
    });
  }
}

} // namespace oclcc

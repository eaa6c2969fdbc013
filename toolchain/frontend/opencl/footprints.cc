#include "frontend/opencl/steps.hpp"

#include "bounds/bounds.hpp"

#include <clang/CodeGen/CodeGenAction.h>

namespace oclcc {

void add_footprints(format::Unit &unit, Invocation checked, const Options &options) {
  if (none_of(unit.functions, [](const format::Function &function) { return function.kernel; })) return;
  // At -O0, clang drops the bodies of inline functions.
  erase(checked.flags, "-cl-opt-disable");
  checked.add({"-w", "-O1", "-Xclang", "-disable-llvm-passes", "-gline-tables-only", "-fdebug-compilation-dir=."});
  checked.quiet = true;
  LLVMContext context;
  clang::EmitLLVMOnlyAction action(&context);
  if (Dependencies unused; checked.run(action, options, unused))
    if (const std::unique_ptr<Module> module = action.takeModule()) bounds::describe_footprints(unit, *module);
}

} // namespace oclcc

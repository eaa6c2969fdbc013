// Keeps one file's floating-point options from changing another file's results, once both are in one module.
#include "link/join.hpp"

#include "link/reach.hpp"

namespace oclcc {
namespace {

/// Marks an operation that has lost some of its permissions to confine_fast_math.
constexpr const char *was_fast = "oclkit.fast";

bool is_float_arithmetic(const Instruction &instruction) {
  const Function *callee = callee_of(instruction);
  return isa<FPMathOperator>(instruction) &&
         (isa<BinaryOperator, FCmpInst>(instruction) || (callee && callee->isDeclaration()));
}

/// Generated functions have no source lines.
bool has_source(const Instruction &instruction) {
  return instruction.getDebugLoc() && instruction.getDebugLoc().getLine() != 0;
}

bool allows_fast_math(const Function &function) {
  return function.getFnAttribute("no-nans-fp-math").getValueAsBool() &&
         function.getFnAttribute("no-infs-fp-math").getValueAsBool() &&
         function.getFnAttribute("no-signed-zeros-fp-math").getValueAsBool();
}

template <class Callable> void allow_any_number(Callable &callable) {
  callable.removeRetAttr(Attribute::NoFPClass);
  for (unsigned position = 0; position < callable.arg_size(); ++position)
    callable.removeParamAttr(position, Attribute::NoFPClass);
}

} // namespace

void call_own_inline_functions(Module &file) {
  SmallVector<Function *> inline_functions;
  for (Function &function : file)
    if (function.hasLinkOnceLinkage()) inline_functions.push_back(&function);
  if (none_of(inline_functions, [](Function *f) { return any_of(instructions(*f), is_float_arithmetic); })) return;
  for (Function *function : inline_functions) {
    if (any_of(*function, [](const BasicBlock &block) { return block.hasAddressTaken(); })) continue;
    ValueToValueMapTy map;
    Function *own = CloneFunction(function, map);
    own->setVisibility(GlobalValue::DefaultVisibility);
    own->setLinkage(GlobalValue::InternalLinkage);
    function->replaceUsesWithIf(own, is_callee);
  }
}

void confine_fast_math(Module &joined) {
  if (all_of(joined, [](Function &f) { return allows_fast_math(f) || none_of(instructions(f), has_source); })) return;
  for (Function &function : joined) {
    for (const char *name : {"no-nans-fp-math", "no-infs-fp-math", "no-signed-zeros-fp-math", "unsafe-fp-math",
                             "approx-func-fp-math", "denormal-fp-math", "denormal-fp-math-f32"})
      function.removeFnAttr(name);
    allow_any_number(function);
    for (Instruction &instruction : instructions(function)) {
      if (auto *call = dyn_cast<CallBase>(&instruction)) allow_any_number(*call);
      if (!isa<FPMathOperator>(instruction)) continue;
      if (instruction.isFast()) instruction.setMetadata(was_fast, MDNode::get(joined.getContext(), {}));
      instruction.setHasNoNaNs(false);
      instruction.setHasNoInfs(false);
    }
  }
}

bool is_all_fast_math(ArrayRef<Function *> roots) {
  const auto is_users = [](const Instruction &step) { return is_float_arithmetic(step) && has_source(step); };
  const Reach reach(roots);
  return reach.find(is_users) && !reach.find([&](const Instruction &step) {
    return is_users(step) && !step.isFast() && !step.hasMetadata(was_fast);
  });
}

} // namespace oclcc

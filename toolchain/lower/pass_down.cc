// OpenCL C has no global variables, so what all functions may need travels as extra parameters.
#include "lower/passes.hpp"

namespace oclcc {

SetVector<Function *> callers_of(Function *callee) {
  SetVector<Function *> found;
  const auto add_callers = [&](Function *function) {
    for (User *user : function->users())
      if (auto *call = dyn_cast<CallInst>(user)) found.insert(call->getFunction());
  };
  if (callee) add_callers(callee);
  for (size_t next = 0; next < found.size(); ++next) add_callers(found[next]);
  return found;
}

void pass_down(Module &module, StringRef source, function_ref<Value *(IRBuilderBase &)> make) {
  Function *marker = module.getFunction(source);
  MapVector<Function *, Value *> values;
  for (Function *function : callers_of(marker)) {
    if (function->hasFnAttribute(root::any)) {
      IRBuilder<> builder(&*function->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
      Value *value = make(builder);
      values[builder.GetInsertBlock()->getParent()] = value;
    } else {
      Function *wider = append_parameters(*function, {marker->getReturnType()});
      values[wider] = wider->getArg(wider->arg_size() - 1);
      values[wider]->setName(source.rsplit('_').second);
    }
  }
  for (const auto &[function, value] : values)
    for (CallInst *call : all_of_kind<CallInst>(*function)) {
      Function *callee = callee_of(*call);
      if (callee == marker) {
        replace(call, value);
      } else if (values.count(callee)) {
        SmallVector<Value *> arguments(call->args());
        arguments.push_back(value);
        replace(call, IRBuilder<>(call).CreateCall(callee, arguments));
      }
    }
}

} // namespace oclcc

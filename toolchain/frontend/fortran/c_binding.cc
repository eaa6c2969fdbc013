// flang gives a bind(C) procedure a hidden length for each character argument, which a caller in C does not pass.
#include "frontend/fortran/steps.hpp"
#include "support/ir.hpp"

namespace oclcc::fortran {

void drop_hidden_lengths(Module &module, const Source &source) {
  for (const Procedure &procedure : source.procedures) {
    Function *body = procedure.binds_c ? module.getFunction(procedure.linker_name) : nullptr;
    const size_t lengths = count_if(procedure.dummies, [](const Dummy &dummy) {
      return !dummy.is_value && !dummy.has_descriptor && StringRef(dummy.parameter.spelling).starts_with("character");
    });
    if (!body || body->isDeclaration() || body->hasLocalLinkage() || lengths == 0 ||
        body->arg_size() < procedure.dummies.size() + lengths)
      continue;
    // Fortran's own callers may go on passing them.
    Function *front = Function::Create(
        FunctionType::get(body->getReturnType(), body->getFunctionType()->params().drop_back(lengths), false),
        body->getLinkage(), "", module);
    front->copyAttributesFrom(body);
    front->takeName(body);
    body->setName(front->getName() + ".with_lengths");
    body->setLinkage(GlobalValue::InternalLinkage);
    IRBuilder<> builder(BasicBlock::Create(module.getContext(), "start", front));
    SmallVector<Value *> arguments(make_pointer_range(front->args()));
    arguments.append(lengths, builder.getInt64(1));
    CallInst *call = builder.CreateCall(body, arguments);
    call->setAttributes(body->getAttributes().removeFnAttributes(module.getContext()));
    builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
  }
}

} // namespace oclcc::fortran

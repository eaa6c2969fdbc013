// The C library's hidden state, and the user's thread-local variables: each index has its own, in every image.
#include "targets/common/bodies.hpp"

#include <llvm/Analysis/PostDominators.h>

namespace oclcc {
namespace {

/// What a body reaches, and what it may call through a pointer that another kernel has stored.
Reach reach_with_callbacks(Function &body) {
  SmallVector<Function *> roots{&body};
  Reach reach(roots);
  const auto calls_pointer = [](Function *function) {
    return calls_back(*function) ||
           any_of(all_of_kind<CallBase>(*function), [](const CallBase *call) { return call->isIndirectCall(); });
  };
  if (none_of(reach.functions(), calls_pointer)) return reach;
  for (Function &function : *body.getParent())
    if (function.hasAddressTaken()) roots.push_back(&function);
  return Reach(roots);
}

/// A call of one of `callees` that every run of `body` makes.
const CallInst *find_certain_call(Function &body, ArrayRef<Function *> callees) {
  SetVector<Function *> certain;
  certain.insert(&body);
  for (size_t next = 0; next < certain.size(); ++next) {
    Function &function = *certain[next];
    const PostDominatorTree always(function);
    for (const CallInst *call : all_of_kind<CallInst>(function)) {
      Function *callee = callee_of(*call);
      if (!callee || !always.dominates(call->getParent(), &function.getEntryBlock())) continue;
      if (is_contained(callees, callee)) return call;
      if (!callee->isDeclaration()) certain.insert(callee);
    }
  }
  return nullptr;
}

void check_generator(const Body &body, ArrayRef<StringRef> draws, ArrayRef<StringRef> seeds, Errors &errors) {
  const Module &module = *body.function->getParent();
  SmallVector<Function *> ours;
  for (const StringRef name : draws)
    if (Function *function = module.getFunction(name); function && function->isDeclaration()) ours.push_back(function);
  const CallInst *draw = ours.empty() ? nullptr : find_certain_call(*body.function, ours);
  if (!draw) return;
  const Reach reach = reach_with_callbacks(*body.function);
  if (any_of(seeds, [&](StringRef name) { return reach.contains(module.getFunction(name)); })) return;
  const Reach::Trail trail = reach.trail(draw, *body.kernel);
  trail.report(errors, "every index calls " + in_quotes(callee_of(*draw)->getName()) +
                           " without a seed, and indices that run together cannot share one sequence; call " +
                           seeds[0] + " in each index, or use rand_r or Random123");
}

void restart_variable(IRBuilderBase &builder, GlobalVariable &variable) {
  Module &module = *variable.getParent();
  Constant *initial = variable.getInitializer();
  const Align align = variable.getPointerAlignment(module.getDataLayout());
  const std::uint64_t size = module.getDataLayout().getTypeAllocSize(variable.getValueType());
  Value *address = builder.CreateThreadLocalAddress(&variable);
  if (initial->getType()->isIntOrPtrTy()) {
    builder.CreateAlignedStore(initial, address, align);
  } else if (initial->isNullValue()) {
    builder.CreateMemSet(address, builder.getInt8(0), size, align);
  } else {
    const std::string name = ("__oclkit_initial." + variable.getName()).str();
    GlobalVariable *copy = module.getNamedGlobal(name);
    if (!copy) copy = new GlobalVariable(module, initial->getType(), true, GlobalValue::PrivateLinkage, initial, name);
    copy->setAlignment(std::min(align, Align(16)));
    builder.CreateMemCpy(address, align, copy, copy->getAlign(), size);
  }
}

} // namespace

void check_draws(ArrayRef<Body> bodies) {
  Errors errors;
  for (const Body &body : bodies) {
    if (body.kernel->index_count() == 0) continue;
    check_generator(body, {"rand", "random"}, {"srand", "srandom", "initstate", "setstate"}, errors);
    check_generator(body, {"drand48", "lrand48", "mrand48"}, {"srand48", "seed48", "lcong48"}, errors);
  }
  errors.fail_if_any();
}

void adopt_signgam(Module &module, Side side) {
  const auto rename = [&](const std::string &from, const std::string &to) {
    GlobalValue *value = module.getNamedValue(from);
    if (!value || !value->isDeclaration()) return false;
    if (GlobalValue *known = module.getNamedValue(to))
      value->replaceAllUsesWith(known);
    else
      value->setName(to);
    return true;
  };
  // A device's own lgamma keeps no sign, while the host's would write the host's variable from every thread.
  if (!rename("signgam", "__oclkit_signgam") && side == Side::neutral) return;
  for (const std::string suffix : {"", "f", "l"})
    for (const char *name : {"lgamma", "gamma"})
      if (side == Side::host || (suffix != "l" && name == StringRef("lgamma")))
        if (const Function *function = module.getFunction(name + suffix);
            function && function->getReturnType()->isFloatingPointTy())
          rename(name + suffix, "__oclkit_lgamma" + suffix);
}

void destroy_thread_locals(ArrayRef<Body> bodies) {
  for (const Body &body : bodies) {
    const Function *enlist = body.function->getParent()->getFunction("__oclkit_at_thread_exit");
    if (!enlist || !reach_with_callbacks(*body.function).contains(enlist)) continue;
    IRBuilder<> builder(enlist->getContext());
    for (ReturnInst *end : all_of_kind<ReturnInst>(*body.function)) {
      prepare_call_at(builder, end);
      call_named(builder, "__oclkit_end_thread", builder.getVoidTy());
    }
  }
}

void restart_thread_locals(ArrayRef<Body> bodies) {
  if (bodies.empty()) return;
  Module &module = *bodies[0].function->getParent();
  const auto restarts = [](const GlobalVariable &variable) {
    return variable.isThreadLocal() && variable.hasInitializer() && !variable.isConstant() &&
           !variable.getName().ends_with("__oclkit_thread") && !variable.getName().ends_with("__oclkit_last_throw");
  };
  Function *host_errno = module.getFunction("__errno_location");
  if (!host_errno && none_of(module.globals(), restarts)) return;
  for (const Body &body : bodies) {
    const Reach reach = reach_with_callbacks(*body.function);
    IRBuilder<> builder(&*body.function->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    if (reach.contains(host_errno)) builder.CreateStore(builder.getInt32(0), builder.CreateCall(host_errno));
    for (GlobalValue *value : reach.values()) {
      auto *variable = dyn_cast<GlobalVariable>(value);
      if (!variable || !restarts(*variable)) continue;
      if (variable->getName() == "__oclkit_has_no_index" && !body.is_wrapper() && body.kernel->index_count() == 0)
        builder.CreateStore(builder.getInt8(1), builder.CreateThreadLocalAddress(variable));
      else
        restart_variable(builder, *variable);
    }
  }
}

} // namespace oclcc

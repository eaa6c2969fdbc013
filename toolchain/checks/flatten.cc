// Makes each kernel one function in SSA form, so that a check sees through helpers, structs and descriptors.
#include "checks/checks.hpp"

#include "link/join.hpp"
#include "link/reductions.hpp"
#include "support/target.hpp"

namespace oclcc::checks {
namespace {

class Inliner {
public:
  Inliner(Function &item, const DenseSet<const Function *> &recursive) : item_(item), recursive_(recursive) {}

  bool run() {
    bool changed = false;
    SmallVector<CallBase *> calls = all_of_kind<CallBase>(item_);
    while (!calls.empty()) {
      CallBase *call = calls.pop_back_val();
      Function *callee = call->getCalledFunction();
      if (!callee || callee->isDeclaration() || !affords(*callee)) continue;
      InlineFunctionInfo result;
      changed |= InlineFunction(*call, result, false, nullptr, false).isSuccess();
      append_range(calls, result.InlinedCallSites);
    }
    return changed;
  }

private:
  /// Two copies of each function are always made, so that no code goes unseen.
  bool affords(const Function &callee) {
    constexpr unsigned free_copies = 2, budget = 20000;
    if (++copies_[&callee] <= free_copies) return true;
    return spent_ < budget && !recursive_.contains(&callee) && (spent_ += callee.getInstructionCount(), true);
  }

  Function &item_;
  const DenseSet<const Function *> &recursive_;
  DenseMap<const Function *, unsigned> copies_;
  unsigned spent_ = 0;
};

/// UndefinedBehaviorSanitizer's checks would look like uses by the user's code.
void remove_sanitizer_checks(Function &function) {
  for (CallInst *call : all_of_kind<CallInst>(function)) {
    const Function *callee = call->getCalledFunction();
    if (callee && callee->getName().starts_with("__ubsan_handle_")) {
      BasicBlock *tester = call->getParent()->getSinglePredecessor();
      if (auto *test = tester ? dyn_cast<BranchInst>(tester->getTerminator()) : nullptr; test && test->isConditional())
        test->setCondition(ConstantInt::getBool(call->getContext(), test->getSuccessor(1) == call->getParent()));
    } else if (auto *checked = dyn_cast<WithOverflowInst>(call); checked && call->hasMetadata("nosanitize")) {
      IRBuilder<> builder(call);
      Value *plain = builder.CreateBinOp(checked->getBinaryOp(), checked->getLHS(), checked->getRHS());
      call->replaceAllUsesWith(builder.CreateInsertValue(Constant::getNullValue(call->getType()), plain, 0));
      call->eraseFromParent();
    }
  }
}

/// A launch runs the function and the identity of a custom reduction even if the kernel names neither.
void call_reduction_functions(Function &item, ArrayRef<format::Parameter> parameters) {
  IRBuilder<> builder(item.getContext());
  prepare_call_at(builder, item.back().getTerminator());
  for (const format::Parameter &parameter : parameters) {
    if (parameter.role != format::Role::custom) continue;
    const Reduction reduction(parameter, 0);
    Value *into = reduction.allocate(builder, 1, "into"), *from = reduction.allocate(builder, 1, "from");
    reduction.start_one(builder, into);
    call_named(builder, "__oclkit_calls", builder.getVoidTy(), {into});
    call_named(builder, "__oclkit_calls", builder.getVoidTy(), {from});
    reduction.merge_one(builder, into, from);
    call_named(builder, "__oclkit_calls", builder.getVoidTy(), {into});
  }
}

} // namespace

std::vector<Function *> make_roots(const Link &link, Module &module) {
  std::vector<Function *> roots;
  for (const auto &[function, object] : link.kernels) {
    if (!object->is_opencl()) {
      roots.push_back(make_item(module, *function));
      call_reduction_functions(*roots.back(), function->parameters);
      continue;
    }
    IRBuilder<> builder(module.getContext());
    roots.push_back(start_function(builder, module, "__oclkit_wrapper." + function->name, {}));
    for (const Shim *shim : link.wrappers->shims_of(*object, function->name))
      for (const std::string &name : {shim->definition->name, shim->definition->thunk})
        if (Function *callee = module.getFunction(name))
          call_named(builder, "__oclkit_calls", builder.getVoidTy(), {callee});
  }
  return roots;
}

void fold_constants(Module &module) {
  run_passes(module, "function(sroa<preserve-cfg>)");
  // The constant fields of flang's descriptors, which those passes do not see.
  for (Function &function : module)
    for (ExtractValueInst *field : all_of_kind<ExtractValueInst>(function))
      if (Value *known = FindInsertedValue(field->getAggregateOperand(), field->getIndices()))
        field->replaceAllUsesWith(known);
  run_passes(module, "function(sccp,instsimplify)");
  for (Function &function : module)
    if (!function.isDeclaration()) removeUnreachableBlocks(function);
}

void flatten(const Link &link, Module &module, ArrayRef<Function *> items) {
  const SmallPtrSet<const Value *, 8> kept(items.begin(), items.end());
  keep_only(link, module, [&](const GlobalValue &value) { return kept.contains(&value); });
  for (Function &function : module) {
    function.removeFnAttr(Attribute::OptimizeNone);
    if (link.manifest.sanitized) remove_sanitizer_checks(function);
    for (Argument &argument : function.args()) argument.removeAttr(Attribute::NoAlias);
  }
  run_passes(module, "function(lower-expect)");
  fold_constants(module);
  const DenseSet<const Function *> recursive = recursive_functions(module);
  std::vector<Inliner> inliners;
  for (Function *item : items) inliners.emplace_back(*item, recursive);
  // Each round may turn calls through pointers into direct ones.
  for (unsigned round = 0; round < 4; ++round) {
    if (count_if(inliners, [](Inliner &inliner) { return inliner.run(); }) == 0) break;
    remove_dead_code(module);
    fold_constants(module);
  }
  run_passes(module, "function(sroa<preserve-cfg>,instsimplify,dce,loop-simplify,lcssa),globaldce");
}

} // namespace oclcc::checks

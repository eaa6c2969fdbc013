// Removes the initialisers of C++'s variables outside functions, which a program would run before main. Only those
// matter that may set something which a kernel reaches. They are evaluated here, or else run before the first such
// kernel, under a guard like a local static's.
#include "link/cxx.hpp"
#include "link/reach.hpp"

#include <llvm/ADT/SetOperations.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Transforms/Utils/Evaluator.h>

namespace oclcc::cxx {
namespace {

using Variables = SmallPtrSet<GlobalVariable *, 8>;

SmallVector<Function *> take_initializers(Module &module) {
  GlobalVariable *list = module.getNamedGlobal(initializer_list);
  if (!list) return {};
  SmallVector<Function *> functions;
  for (Value *entry : list->getInitializer()->operand_values()) functions.push_back(cast<Function>(entry));
  list->eraseFromParent();
  for (Function *function : functions) function->removeDeadConstantUsers();
  return functions;
}

/// A local static such as `static const char *name = "f"`, which could be changed but never is.
bool is_only_read(const GlobalVariable &variable) {
  if (!variable.getName().starts_with("_ZZ") || !variable.hasInitializer() ||
      !all_of(variable.users(), IsaPred<LoadInst>))
    return false;
  const auto *target = dyn_cast<GlobalVariable>(variable.getInitializer());
  return target ? target->isConstant() : isa<ConstantData>(variable.getInitializer());
}

Variables variables_in(const Reach &reach) {
  Variables found;
  for (GlobalValue *value : reach.values())
    if (auto *variable = dyn_cast<GlobalVariable>(value);
        variable && !variable->isConstant() && !variable->isThreadLocal() && !variable->hasAttribute(empty_variable) &&
        !is_only_read(*variable))
      found.insert(variable);
  return found;
}

bool overlap(const Variables &a, const Variables &b) {
  return any_of(a, [&](GlobalVariable *variable) { return b.contains(variable); });
}

/// Whether the functions that `is_inside` accepts may change the memory at an address, or memory that it points to.
bool may_change(const Value &address, function_ref<bool(const Function *)> is_inside) {
  return any_of(address.users(), [&](const User *user) {
    const auto *instruction = dyn_cast<Instruction>(user);
    if (instruction && !is_inside(instruction->getFunction())) return false;
    if (isa<GEPOperator>(user)) return may_change(*user, is_inside);
    return !isa<LoadInst>(user) || user->getType()->isPointerTy();
  });
}

struct Initializer {
  explicit Initializer(Function *function) : function(function) {
    const Reach reach(function);
    used = variables_in(reach);
    for (GlobalVariable *variable : used) {
      const bool is_const = variable->hasAttribute(const_variable);
      // A guard belongs to the variable that it protects.
      if (variable->isDeclaration() || variable->getName().starts_with("_ZGV")) continue;
      if (!is_const) inputs.insert(variable);
      if (may_change(*variable,
                     [&](const Function *user) { return is_const ? user == function : reach.contains(user); }))
        changed.insert(variable);
    }
    prints = any_of(reach.values(), [](const GlobalValue *value) { return is_output(*value); });
    Module &module = *function->getParent();
    if (!reach.contains(module.getFunction("_ZNSt8ios_base4InitC1Ev"))) return;
    for (const char *name : {"_ZSt3cin", "_ZSt4cout", "_ZSt4cerr", "_ZSt4clog", "_ZSt5wcout", "_ZSt5wcerr"})
      if (GlobalVariable *stream = module.getNamedGlobal(name)) {
        used.insert(stream);
        changed.insert(stream);
      }
  }

  Function *function;
  Variables used, changed;
  Variables inputs; ///< those of `used` that a kernel could change
  bool prints = false;
};

/// Those that `picks` accepts, given the variables that `wanted` and the ones picked so far use. They stay in order.
SmallVector<const Initializer *> pick(ArrayRef<const Initializer *> all, Variables wanted,
                                      function_ref<bool(const Initializer &, const Variables &)> picks) {
  SmallPtrSet<const Initializer *, 8> picked;
  for (size_t before = 1; before != picked.size();) {
    before = picked.size();
    for (const Initializer *one : all)
      if (picks(*one, wanted) && picked.insert(one).second) set_union(wanted, one->used);
  }
  return to_vector(make_filter_range(all, [&](const Initializer *one) { return picked.contains(one); }));
}

bool evaluate(const Initializer &initializer) {
  const Module &module = *initializer.function->getParent();
  // LLVM evaluates only what no other file could define differently, and here are all the files.
  for (GlobalVariable *variable : initializer.used)
    if (!variable->isDeclaration() && variable->isWeakForLinker() && !variable->hasCommonLinkage())
      variable->setLinkage(GlobalValue::ExternalLinkage);
  const TargetLibraryInfoImpl names{Triple(module.getTargetTriple())};
  const TargetLibraryInfo library(names);
  Evaluator evaluator(module.getDataLayout(), &library);
  Constant *result = nullptr;
  if (!evaluator.EvaluateFunction(initializer.function, result, SmallVector<Constant *, 0>())) return false;
  for (const auto &[variable, value] : evaluator.getMutatedInitializers()) variable->setInitializer(value);
  return true;
}

/// The host may set an export before any kernel has run.
void refuse_exports(const Link &link, const Initializer &late) {
  for (const format::Export &exported : link.manifest.exports)
    if (late.used.contains(late.function->getParent()->getNamedGlobal(exported.name)))
      fail(exported.location,
           "cannot export " + in_quotes(exported.name) +
               ": an initialiser uses it, and that can run only on the device, after the host may have "
               "set it; make the initialiser a constant expression, or do its work in a kernel");
}

/// A function that runs an initialiser once. It has the form that clang gives to a local static.
Function *guarded(Function &initializer) {
  Module &module = *initializer.getParent();
  IRBuilder<> builder(module.getContext());
  Function *once = start_function(builder, module, "__oclkit_initialize", {});
  once->removeFnAttr(Attribute::NoUnwind);
  once->setLinkage(GlobalValue::InternalLinkage);
  auto *guard = new GlobalVariable(module, builder.getInt64Ty(), false, GlobalValue::InternalLinkage,
                                   builder.getInt64(0), "_ZGV.guard");
  LoadInst *state = builder.CreateAlignedLoad(builder.getInt8Ty(), guard, Align(8));
  state->setAtomic(AtomicOrdering::Acquire);
  BasicBlock *done = builder.GetInsertBlock()->splitBasicBlock(builder.GetInsertPoint(), "done");
  BasicBlock *check = BasicBlock::Create(module.getContext(), "check", once, done);
  BasicBlock *run = BasicBlock::Create(module.getContext(), "run", once, done);
  state->getNextNode()->eraseFromParent();
  builder.SetInsertPoint(state->getParent());
  builder.CreateCondBr(builder.CreateIsNull(state), check, done);
  builder.SetInsertPoint(check);
  builder.CreateCondBr(
      builder.CreateIsNotNull(call_named(builder, "__cxa_guard_acquire", builder.getInt32Ty(), {guard})), run, done);
  builder.SetInsertPoint(run);
  builder.CreateCall(&initializer)->addFnAttr(Attribute::NoInline);
  call_named(builder, "__cxa_guard_release", builder.getVoidTy(), {guard});
  builder.CreateBr(done);
  inherit_context(*once, initializer);
  return once;
}

/// Those of the variables that some code reaches, which it may change and which it may read.
std::pair<SetVector<GlobalVariable *>, SetVector<GlobalVariable *>> effects_of(ArrayRef<BasicBlock *> blocks) {
  SetVector<GlobalVariable *> changed, used;
  SmallVector<Function *> callees;
  for (BasicBlock *block : blocks)
    for (Instruction &instruction : *block)
      for (Value *operand : instruction.operands()) {
        if (auto *function = dyn_cast<Function>(operand)) callees.push_back(function);
        auto *variable = dyn_cast<GlobalVariable>(getUnderlyingObject(operand));
        if (!variable || !is_mutable_data(*variable)) continue;
        used.insert(variable);
        if (!isa<LoadInst>(instruction)) changed.insert(variable);
      }
  const Reach reach(callees);
  const Variables reached = variables_in(reach);
  for (GlobalValue *value : reach.values())
    if (auto *variable = dyn_cast<GlobalVariable>(value); reached.contains(variable) && !variable->isDeclaration()) {
      used.insert(variable);
      if (may_change(*variable, [&](const Function *user) { return reach.contains(user); })) changed.insert(variable);
    }
  return {changed, used};
}

void hide_local_initializer(CallInst &acquire) {
  BasicBlock *attempt = acquire.getParent();
  SmallVector<BasicBlock *> blocks;
  DominatorTree(*acquire.getFunction()).getDescendants(attempt, blocks);
  const auto [changed, used] = effects_of(blocks);
  for (GlobalVariable *variable : changed) variable->setExternallyInitialized(true);
  IRBuilder<> builder(acquire.getContext());
  // The test of the guard goes too, since what follows an atomic test looks like the work of one elected index.
  for (BasicBlock *first_test : to_vector(predecessors(attempt))) {
    auto *branch = cast<BranchInst>(first_test->getTerminator());
    prepare_call_at(builder, branch);
    for (GlobalVariable *variable : used) {
      if (variable->getName().starts_with("_ZGV") || variable->hasAttribute(const_variable) ||
          (variable->getName().starts_with("_ZZ") && !variable->hasAttribute(lent_variable)))
        continue;
      const std::uint64_t size = acquire.getDataLayout().getTypeAllocSize(variable->getValueType());
      builder.CreateMemCpy(allocate(builder, size, Align(1)), Align(1), variable, Align(1), size, true);
    }
    branch->setCondition(builder.getInt1(branch->getSuccessor(0) != attempt));
  }
  replace(&acquire, Constant::getNullValue(acquire.getType()));
}

} // namespace

void schedule_initializers(const Link &link, Module &module, ArrayRef<Function *> roots) {
  std::vector<Initializer> all;
  for (Function *function : take_initializers(module)) all.emplace_back(function);
  if (all.empty()) return;
  const bool is_program = link.options.action == Action::run;
  Variables wanted = variables_in(Reach(roots));
  for (const format::Export &exported : link.manifest.exports)
    if (GlobalVariable *variable = module.getNamedGlobal(exported.name)) wanted.insert(variable);
  const auto needed = pick(to_vector_of<const Initializer *>(make_pointer_range(all)), wanted,
                           [&](const Initializer &one, const Variables &used) {
                             return overlap(one.changed, used) || (is_program && one.prints);
                           });

  SmallVector<const Initializer *> late;
  DenseMap<const Initializer *, Function *> runners;
  for (const Initializer *one : needed) {
    const auto comes_first = [&](const Initializer *earlier) {
      return overlap(earlier->changed, one->used) || overlap(earlier->used, one->changed);
    };
    if (none_of(late, comes_first) && evaluate(*one)) continue;
    refuse_exports(link, *one);
    late.push_back(one);
    runners[one] = guarded(*one->function);
  }
  // An initialiser must also run before a kernel that changes what it reads.
  for (Function *root : late.empty() ? ArrayRef<Function *>() : roots) {
    IRBuilder<> builder(module.getContext());
    prepare_call_at(builder, &*root->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    for (const Initializer *one :
         pick(late, variables_in(Reach(root)), [&](const Initializer &next, const Variables &used) {
           return is_program || overlap(next.changed, used) || overlap(next.inputs, used);
         })) {
      builder.CreateCall(runners[one]);
      if (!one->function->doesNotThrow()) root->removeFnAttr(Attribute::NoUnwind);
    }
  }
}

void hide_initializers(Module &module) {
  Variables computed;
  for (Function *function : take_initializers(module)) {
    const Initializer one(function);
    // LLVM evaluates nothing that uses a variable which is marked so.
    if (evaluate(one))
      set_union(computed, one.changed);
    else
      for (GlobalVariable *variable : one.changed)
        if (!variable->isDeclaration()) variable->setExternallyInitialized(true);
  }
  for (GlobalVariable *variable : computed)
    if (!variable->isDeclaration() && !variable->isExternallyInitialized()) {
      variable->setExternallyInitialized(true);
      variable->addAttribute(computed_variable);
    }
  SetVector<Function *> owners;
  for (CallInst *call : calls_to(module, "__cxa_guard_acquire")) {
    owners.insert(call->getFunction());
    hide_local_initializer(*call);
  }
  for (Function *function : owners) removeUnreachableBlocks(*function);
}

} // namespace oclcc::cxx

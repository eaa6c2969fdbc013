// Removes unwinding. A throw that nothing can catch ends the index where it is, so no destructor or handler has to run.
// Only machine code keeps real exceptions, and only those that a handler might recover from or a library might throw.
#include "link/cxx.hpp"
#include "link/reach.hpp"

#include <llvm/ADT/DepthFirstIterator.h>

namespace oclcc::cxx {
namespace {

bool calls(const Instruction &instruction, StringRef name) {
  const Function *callee = callee_of(instruction);
  return callee && callee->getName() == name;
}

/// Whether every way on from the start of a handler ends in `throw;`.
bool only_rethrows(const BasicBlock &handler) {
  SetVector<const BasicBlock *> blocks;
  blocks.insert(&handler);
  for (size_t next = 0; next < blocks.size(); ++next) {
    const BasicBlock *block = blocks[next];
    if (any_of(*block, [](const Instruction &step) { return calls(step, "__cxa_rethrow"); })) continue;
    if (succ_empty(block) || any_of(*block, [](const Instruction &step) { return calls(step, "__cxa_end_catch"); }))
      return false;
    if (const auto *call = dyn_cast<InvokeInst>(block->getTerminator()))
      blocks.insert(call->getNormalDest());
    else
      blocks.insert(succ_begin(block), succ_end(block));
  }
  return true;
}

bool recovers(const BasicBlock &pad) {
  return pad.getLandingPadInst()->getNumClauses() != 0 && any_of(depth_first(&pad), [](const BasicBlock *block) {
           return any_of(*block, [](const Instruction &step) { return calls(step, "__cxa_begin_catch"); }) &&
                  !only_rethrows(*block);
         });
}

/// A function of the host's C++ library, or of another that only the host has.
bool is_foreign(const Function &function) {
  return function.isDeclaration() && is_mangled(function) && !is_allocation(function) &&
         function.getName() != "_ZSt9terminatev";
}

/// The functions that an exception may leave. clang says that none leaves C or code with -fno-exceptions, but one that
/// comes from other C++ passes through those. Only `noexcept` stops it, and then the call is an `invoke`.
class Throwers {
public:
  /// With `unwinds`, the module is machine code with real exceptions. There it costs no image to suspect every call
  /// through a pointer, and `new` throws.
  Throwers(Module &module, bool unwinds) {
    DenseMap<FunctionType *, SmallVector<CallBase *>> indirect_calls;
    SmallVector<CallBase *> untyped_calls;
    SmallVector<Function *> calling_back;
    for (Function &function : module) {
      if (function.isDeclaration() && !function.doesNotThrow() &&
          (is_throw(function) || is_foreign(function) || (unwinds && is_allocation(function))))
        functions_.insert(&function);
      if (unwinds && calls_back(function)) calling_back.push_back(&function);
      for (CallBase *call : all_of_kind<CallBase>(function))
        if (call->isIndirectCall() &&
            (unwinds || isa<InvokeInst>(call) || !(call->doesNotThrow() || function.doesNotThrow())))
          (call->getFunctionType()->isVarArg() ? untyped_calls : indirect_calls[call->getFunctionType()])
              .push_back(call);
    }
    for (size_t next = 0; next < functions_.size(); ++next) {
      Function *function = functions_[next];
      for (const Use &use : function->uses())
        if (is_callee(use)) add(*cast<CallBase>(use.getUser()));
      if (!function->hasAddressTaken()) continue;
      for (CallBase *call : std::exchange(indirect_calls[function->getFunctionType()], {})) add(*call);
      for (CallBase *call : std::exchange(untyped_calls, {})) add(*call);
      for (Function *caller : std::exchange(calling_back, {})) functions_.insert(caller);
    }
    // A library's own object may be behind any virtual call.
    has_foreign_ =
        any_of(functions_, [](const Function *function) { return is_foreign(*function) && !is_throw(*function); });
  }

  bool contains(Function *function) const { return functions_.contains(function); }
  bool may_throw(const CallBase &call) const {
    return calls_.contains(&call) || (call.isIndirectCall() && has_foreign_);
  }

  /// Takes back what clang has said.
  void allow_unwinding() const {
    for (Function *function : functions_) function->removeFnAttr(Attribute::NoUnwind);
    for (CallBase *call : calls_) call->removeFnAttr(Attribute::NoUnwind);
  }

private:
  void add(CallBase &call) {
    calls_.insert(&call);
    if (isa<CallInst>(call) || !call.getFunction()->doesNotThrow()) functions_.insert(call.getFunction());
  }

  SetVector<Function *> functions_;
  SmallPtrSet<CallBase *, 16> calls_;
  bool has_foreign_ = false;
};

SetVector<InvokeInst *> find_recovering_calls(Module &module, ArrayRef<Function *> roots, bool can_unwind) {
  SetVector<InvokeInst *> found;
  DenseMap<const BasicBlock *, bool> known;
  std::optional<Throwers> throwers;
  for (Function *function : Reach(roots).functions())
    for (InvokeInst *call : all_of_kind<InvokeInst>(*function)) {
      const auto [pad, is_new] = known.try_emplace(call->getUnwindDest());
      if (is_new) pad->second = recovers(*call->getUnwindDest());
      if (!pad->second) continue;
      if (!throwers) throwers.emplace(module, can_unwind);
      if (throwers->may_throw(*call)) found.insert(call);
    }
  return found;
}

/// What may run while a handler waits. Any function whose address is taken may.
Reach reach_under_handlers(Module &module, ArrayRef<InvokeInst *> recovering) {
  SmallVector<Function *> callees;
  for (InvokeInst *call : recovering)
    if (Function *callee = callee_of(*call)) callees.push_back(callee);
  for (Function &function : module)
    if (!recovering.empty() && function.hasAddressTaken()) callees.push_back(&function);
  return Reach(callees);
}

void remove_unwinding(Module &module, function_ref<bool(const InvokeInst &)> is_kept) {
  for (Function &function : module) {
    if (!function.hasPersonalityFn()) continue;
    for (InvokeInst *call : all_of_kind<InvokeInst>(function))
      if (!is_kept(*call)) changeToCall(call);
    EliminateUnreachableBlocks(function);
    if (none_of(function, std::mem_fn(&BasicBlock::isLandingPad))) function.setPersonalityFn(nullptr);
  }
}

/// A library's handlers are for rare events, such as a vector that is too long for shrink_to_fit to copy, and the user
/// cannot take them out. So they cost no image, and a throw that one might have caught is a fault that says so.
void remove_handlers(Module &module, ArrayRef<InvokeInst *> recovering) {
  SmallVector<InvokeInst *> in_libraries;
  for (InvokeInst *call : recovering) {
    if (const DISubprogram *source = call->getFunction()->getSubprogram(); source && is_cxx_library(*source)) {
      in_libraries.push_back(call);
      continue;
    }
    // Next to the call, it could go with the code that builds an exception.
    IRBuilder<> builder(&*call->getFunction()->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    builder.SetCurrentDebugLocation(call->getDebugLoc());
    call_named(builder, unsupported_prefix + "a 'catch' that recovers", builder.getVoidTy())->setCannotMerge();
  }
  const Reach handled = reach_under_handlers(module, in_libraries);
  SmallPtrSet<const Function *, 4> owners;
  for (const InvokeInst *call : in_libraries) owners.insert(call->getFunction());
  remove_unwinding(module, [](const InvokeInst &) { return false; });
  replace_throws(
      module,
      [&](const CallBase &call) {
        const bool is_handled = handled.contains(call.getFunction()) || owners.contains(call.getFunction());
        return is_handled ? Handler::removed : Handler::none;
      },
      false);
}

/// Moves a root's code into another function, and calls that with a handler for anything.
void catch_all(Function &root) {
  Module &module = *root.getParent();
  const StringRef source_name = root.getName();
  ValueToValueMapTy map;
  Function *body = CloneFunction(&root, map);
  body->setName(source_name + ".unwinding");
  body->setVisibility(GlobalValue::DefaultVisibility);
  body->setLinkage(GlobalValue::InternalLinkage);
  root.replaceUsesWithIf(body, [](const Use &use) {
    return !is_callee(use) || !cast<CallBase>(use.getUser())->getFunction()->getName().starts_with("__oclkit_thunk");
  });
  const GlobalValue::LinkageTypes linkage = root.getLinkage();
  root.deleteBody();
  root.setLinkage(linkage);

  LLVMContext &context = root.getContext();
  IRBuilder<> builder(BasicBlock::Create(context, "start", &root));
  BasicBlock *done = BasicBlock::Create(context, "done", &root), *pad = BasicBlock::Create(context, "uncaught", &root);
  InvokeInst *call = builder.CreateInvoke(body, done, pad, SmallVector<Value *>(make_pointer_range(root.args())));
  call->setAttributes(body->getAttributes().removeFnAttributes(context));
  builder.SetInsertPoint(done);
  builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
  builder.SetInsertPoint(pad);
  LandingPadInst *caught = builder.CreateLandingPad(StructType::get(builder.getPtrTy(), builder.getInt32Ty()), 1);
  caught->addClause(Constant::getNullValue(builder.getPtrTy()));
  call_named(builder, "__oclkit_uncaught", builder.getVoidTy(), {builder.CreateExtractValue(caught, 0)});
  builder.CreateUnreachable();
  root.setPersonalityFn(cast<Constant>(
      module.getOrInsertFunction("__gxx_personality_v0", FunctionType::get(builder.getInt32Ty(), true)).getCallee()));
  inherit_context(root, *body);
}

} // namespace

bool lower_exceptions(Module &module, ArrayRef<Function *> roots, bool can_unwind) {
  const SetVector<InvokeInst *> recovering = find_recovering_calls(module, roots, can_unwind);
  if (!can_unwind) {
    remove_handlers(module, recovering.getArrayRef());
    return false;
  }

  const Reach handled = reach_under_handlers(module, recovering.getArrayRef());
  const auto handler_of = [&](const CallBase &call) {
    return handled.contains(call.getFunction()) || is_contained(recovering, &call) ? Handler::kept : Handler::none;
  };
  const bool recovers_anywhere = !recovering.empty();
  replace_throws(module, handler_of, true);
  const bool has_library = recovers_anywhere || any_of(Reach(roots).functions(),
                                                       [](const Function *function) { return is_foreign(*function); });
  const Throwers throwers(module, has_library);
  if (has_library) throwers.allow_unwinding();
  remove_unwinding(module, [&](const InvokeInst &call) {
    return has_library && (throwers.may_throw(call) || calls(call, "__cxa_rethrow") || calls(call, "__cxa_end_catch"));
  });
  for (Function *root : roots)
    if (has_library && throwers.contains(root)) catch_all(*root);
  return has_library;
}

} // namespace oclcc::cxx

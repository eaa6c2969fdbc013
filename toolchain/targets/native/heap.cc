// Machine code takes its memory from the host's heap, which outlives a device. So each block is listed, in a variable
// that the runtime keeps for each device like any other, and freed when the device closes.
#include "link/join.hpp"
#include "support/system.hpp"
#include "targets/common/address_guards.hpp"
#include "targets/native/native.hpp"

#include <llvm/Analysis/PostDominators.h>

namespace oclcc::native {
namespace {

struct HeapFunction {
  const char *name;
  bool frees; ///< the block in its first argument, or the one that this points to
  enum { nothing, result, first_if_zero, first_unless_negative, first_always } gives;
};

constexpr HeapFunction heap_functions[] = {
    {"malloc", false, HeapFunction::result},
    {"calloc", false, HeapFunction::result},
    {"aligned_alloc", false, HeapFunction::result},
    {"memalign", false, HeapFunction::result},
    {"valloc", false, HeapFunction::result},
    {"pvalloc", false, HeapFunction::result},
    {"strdup", false, HeapFunction::result},
    {"strndup", false, HeapFunction::result},
    {"wcsdup", false, HeapFunction::result},
    {"posix_memalign", false, HeapFunction::first_if_zero},
    {"asprintf", false, HeapFunction::first_unless_negative},
    {"vasprintf", false, HeapFunction::first_unless_negative},
    {"__asprintf_chk", false, HeapFunction::first_unless_negative},
    {"__vasprintf_chk", false, HeapFunction::first_unless_negative},
    {"realloc", true, HeapFunction::result},
    {"reallocarray", true, HeapFunction::result},
    {"getline", true, HeapFunction::first_always},
    {"getdelim", true, HeapFunction::first_always},
    {"__getdelim", true, HeapFunction::first_always},
    {"free", true, HeapFunction::nothing},
};

/// A block that code out of our sight has freed, or still uses, must not be freed again.
bool may_take_blocks(const Function &function) {
  const StringRef name = function.getName();
  if (!function.isDeclaration() || function.isIntrinsic() || name.starts_with("__")) return false;
  if (is_contained({"putenv", "setbuf", "setbuffer", "setvbuf", "fmemopen", "dlsym"}, name)) return true;
  return any_of(function.args(), [](const Argument &parameter) { return parameter.getType()->isPointerTy(); }) &&
         !is_in_host_libc(name);
}

/// Leaves only direct calls of a function, so that those through pointers are seen too.
void forward_address(Function &function) {
  if (!function.hasAddressTaken() || function.isVarArg()) return;
  Function *forwarder = Function::Create(function.getFunctionType(), GlobalValue::InternalLinkage,
                                         "__oclkit_forward." + function.getName(), function.getParent());
  function.replaceUsesWithIf(forwarder, std::not_fn(is_callee));
  IRBuilder<> builder(BasicBlock::Create(function.getContext(), "start", forwarder));
  CallInst *call = builder.CreateCall(&function, SmallVector<Value *>(make_pointer_range(forwarder->args())));
  builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
}

/// The calls that take and free temporary blocks, which need no listing and so keep their speed.
SmallPtrSet<const CallInst *, 16> find_temporaries(Module &module) {
  MapVector<Function *, SmallVector<std::pair<CallInst *, CallInst *>>> pairs;
  for (CallInst *release : calls_to(module, "free"))
    if (auto *take = dyn_cast_or_null<CallInst>(release->arg_empty() ? nullptr : release->getArgOperand(0)))
      if (const Function *callee = callee_of(*take); callee && is_contained({"malloc", "calloc"}, callee->getName()))
        pairs[take->getFunction()].emplace_back(take, release);
  SmallPtrSet<const CallInst *, 16> temporaries;
  for (const auto &[function, candidates] : pairs) {
    const PostDominatorTree after(*function);
    const LoopInfo loops{DominatorTree(*function)};
    for (const auto &[take, release] : candidates)
      if (after.dominates(release, take) &&
          loops.getLoopFor(take->getParent()) == loops.getLoopFor(release->getParent()))
        temporaries.insert({take, release});
  }
  return temporaries;
}

void list_blocks(CallInst &call, const HeapFunction &kind, const Twine &list) {
  if (call.arg_empty()) return;
  IRBuilder<> builder(&call);
  const bool is_indirect = kind.gives > HeapFunction::result;
  const auto first = [&]() -> Value * {
    Value *pointer = builder.CreateBitOrPointerCast(call.getArgOperand(0), builder.getPtrTy());
    return is_indirect ? builder.CreateLoad(builder.getPtrTy(), pointer) : pointer;
  };
  if (kind.frees) call_named(builder, list + "_remove", builder.getVoidTy(), {first()});
  if (kind.gives == HeapFunction::nothing ||
      !(is_indirect ? call.getType()->isIntegerTy() : call.getType()->isPointerTy()))
    return;
  call.setTailCall(false);
  builder.SetInsertPoint(call.getParent(), std::next(call.getIterator()));
  Value *block = is_indirect ? first() : &call;
  if (kind.gives == HeapFunction::first_if_zero || kind.gives == HeapFunction::first_unless_negative)
    block = builder.CreateSelect(kind.gives == HeapFunction::first_if_zero ? builder.CreateIsNull(&call)
                                                                           : builder.CreateIsNotNeg(&call),
                                 block, Constant::getNullValue(builder.getPtrTy()));
  call_named(builder, list + "_add", builder.getVoidTy(), {block});
}

} // namespace

Function *track_heap(Module &module) {
  SmallVector<const HeapFunction *> used;
  for (const HeapFunction &kind : heap_functions)
    if (const Function *function = module.getFunction(kind.name); function && function->isDeclaration())
      used.push_back(&kind);
  const bool is_searched = module.getFunction(heap_search),
             is_freed = !used.empty() && none_of(module, may_take_blocks);
  for (const HeapFunction *kind : used) {
    if (is_searched || is_freed) forward_address(*module.getFunction(kind->name));
    if (is_searched)
      for (CallInst *call : calls_to(module, kind->name)) list_blocks(*call, *kind, heap_search);
  }
  if (!is_freed) return nullptr;

  const SmallPtrSet<const CallInst *, 16> temporaries = find_temporaries(module);
  SmallVector<std::pair<CallInst *, const HeapFunction *>> calls;
  for (const HeapFunction *kind : used)
    for (CallInst *call : calls_to(module, kind->name))
      if (!temporaries.contains(call)) calls.emplace_back(call, kind);
  if (all_of(calls, [](const auto &call) { return call.second->gives == HeapFunction::nothing; })) return nullptr;
  for (const auto &[call, kind] : calls) list_blocks(*call, *kind, "__oclkit_heap");
  join_library(module, Side::host, library);
  return module.getFunction("__oclkit_heap_release");
}

} // namespace oclcc::native

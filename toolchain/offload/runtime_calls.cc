#include "offload/runtime_calls.hpp"

#include "frontend/directives/region.hpp"

#include <llvm/Analysis/LoopInfo.h>

namespace oclcc::offload {
namespace {

constexpr const char *outermost_mark = "oclkit.outermost";
/// libomp's numbers for `dist_schedule(static, chunk)` and `dist_schedule(static)`.
constexpr std::uint64_t distribute_in_chunks = 91, distribute_in_blocks = 92;

bool is_static_loop(const Value &call) { return called_name(call).starts_with("__kmpc_for_static_init"); }
bool is_dynamic_loop(const Value &call) { return called_name(call).starts_with("__kmpc_dispatch_init"); }

std::uint64_t schedule_of(const CallInst &call) {
  const auto *number = dyn_cast<ConstantInt>(call.getArgOperand(2));
  return number ? number->getZExtValue() : 0;
}

bool distributes(const CallInst &call) {
  return is_static_loop(call) && is_contained({distribute_in_chunks, distribute_in_blocks}, schedule_of(call));
}

void call_directly(CallInst &fork) {
  IRBuilder<> builder(&fork);
  auto &body = *cast<Function>(fork.getArgOperand(2));
  AllocaInst *thread = allocate(builder, builder.getInt32Ty());
  builder.CreateStore(builder.getInt32(0), thread);
  SmallVector<Value *> arguments{thread, thread};
  append_range(arguments, drop_begin(fork.args(), 3));
  for (const unsigned position : {0, 1}) body.removeParamAttr(position, Attribute::NoAlias);
  replace(&fork, (builder.CreateCall(&body, arguments), nullptr));
}

/// The private copies are in a list of their addresses.
void allow_reordering(CallInst &reduce) {
  const Value *list = getUnderlyingObject(reduce.getArgOperand(4));
  const SmallVector<Instruction *> body = all_of_kind(*reduce.getFunction());
  for (Instruction *step : body)
    if (auto *store = dyn_cast<StoreInst>(step); store && getUnderlyingObject(store->getPointerOperand()) == list)
      directives::allow_reordering(body, getUnderlyingObject(store->getValueOperand()));
}

/// A dynamic schedule becomes a static one, whose one chunk the first request takes. A function's loops do not nest.
void make_schedules_static(Function &function) {
  IRBuilder<> builder(function.getContext());
  std::array<Value *, 5> state{}; // whether it has the highest iteration; first; last; stride; whether it is yet to run
  for (CallInst *call : all_of_kind<CallInst>(function)) {
    StringRef suffix = called_name(*call);
    const bool starts = suffix.consume_front("__kmpc_dispatch_init");
    if (!starts && !suffix.consume_front("__kmpc_dispatch_next")) continue;
    builder.SetInsertPoint(call);
    for (Value *&part : state)
      if (!part) part = allocate(builder, builder.getInt64Ty());
    Type *type = builder.getIntNTy(suffix.starts_with("_4") ? 32 : 64), *flag = builder.getInt32Ty();
    if (starts) {
      for (const unsigned part : {1, 2}) builder.CreateStore(call->getArgOperand(2 + part), state[part]);
      builder.CreateStore(builder.getInt32(1), state[4]);
      Value *one = ConstantInt::get(type, 1);
      call_named(builder, "__kmpc_for_static_init" + suffix, builder.getVoidTy(),
                 {call->getArgOperand(0), call->getArgOperand(1), builder.getInt32(0), state[0], state[1], state[2],
                  state[3], one, one})
          ->copyMetadata(*call);
      call->eraseFromParent();
      continue;
    }
    for (const unsigned part : {0, 1, 2, 3})
      builder.CreateStore(builder.CreateLoad(part == 0 ? flag : type, state[part]), call->getArgOperand(2 + part));
    Value *is_left = builder.CreateLoad(flag, state[4]);
    builder.CreateStore(builder.getInt32(0), state[4]);
    replace(call, is_left);
  }
}

/// What a call returns if it need do nothing.
std::optional<int> result_for_one_thread(StringRef name) {
  static const StringMap<int> results{{"__kmpc_global_thread_num", 0},
                                      {"__kmpc_push_num_teams", 0},
                                      {"__kmpc_push_num_teams_51", 0},
                                      {"__kmpc_push_num_threads", 0},
                                      {"__kmpc_push_proc_bind", 0},
                                      {"__kmpc_set_thread_limit", 0},
                                      {"__kmpc_serialized_parallel", 0},
                                      {"__kmpc_end_serialized_parallel", 0},
                                      {"__kmpc_for_static_fini", 0},
                                      {"__kmpc_dispatch_deinit", 0},
                                      {"__kmpc_barrier", 0},
                                      {"__kmpc_cancel_barrier", 0},
                                      {"__kmpc_single", 1},
                                      {"__kmpc_end_single", 0},
                                      {"__kmpc_copyprivate", 0},
                                      {"__kmpc_master", 1},
                                      {"__kmpc_end_master", 0},
                                      {"__kmpc_end_masked", 0},
                                      {"__kmpc_ordered", 0},
                                      {"__kmpc_end_ordered", 0},
                                      {"__kmpc_end_critical", 0},
                                      {"__kmpc_critical", 0},
                                      {"__kmpc_critical_with_hint", 0},
                                      {"__kmpc_reduce", 1},
                                      {"__kmpc_reduce_nowait", 1},
                                      {"__kmpc_end_reduce", 0},
                                      {"__kmpc_end_reduce_nowait", 0},
                                      {"__kmpc_cancel", 0},
                                      {"__kmpc_cancellationpoint", 0},
                                      {"__kmpc_omp_taskwait", 0},
                                      {"__kmpc_omp_taskyield", 0},
                                      {"__kmpc_taskgroup", 0},
                                      {"__kmpc_end_taskgroup", 0},
                                      {"omp_get_thread_num", 0},
                                      {"omp_get_num_threads", 1},
                                      {"omp_get_max_threads", 1},
                                      {"omp_get_thread_limit", 1},
                                      {"omp_get_teams_thread_limit", 1},
                                      {"omp_get_num_procs", 1},
                                      {"omp_in_parallel", 0},
                                      {"omp_get_active_level", 0},
                                      {"omp_get_dynamic", 0},
                                      {"omp_get_nested", 0},
                                      {"omp_get_cancellation", 0},
                                      {"omp_is_initial_device", 0},
                                      {"omp_set_num_threads", 0},
                                      {"omp_set_dynamic", 0},
                                      {"omp_set_nested", 0},
                                      {"omp_set_schedule", 0},
                                      {"omp_set_max_active_levels", 0}};
  if (name.starts_with("__kmpc_dispatch_fini")) return 0;
  const auto found = results.find(name);
  return found == results.end() ? std::nullopt : std::optional(found->second);
}

void lower_for_one_thread(CallInst &call) {
  const StringRef name = called_name(call);
  IRBuilder<> builder(&call);
  if (name == "__kmpc_fork_call" || name == "__kmpc_fork_teams") return call_directly(call);
  if (name == "__kmpc_masked")
    return replace(&call, builder.CreateZExt(builder.CreateIsNull(call.getArgOperand(2)), call.getType()));
  if (name == "__kmpc_flush")
    return replace(&call, (builder.CreateFence(AtomicOrdering::SequentiallyConsistent), nullptr));
  if (is_static_loop(call) && !depends_on_team(call)) {
    // The bounds may be those of one chunk of a loop that teams share.
    LoopCall loop(call);
    Value *first = loop.CreateLoad(loop.highest()->getType(), call.getArgOperand(4));
    Value *stride = loop.CreateAdd(loop.CreateSub(loop.highest(), first), ConstantInt::get(first->getType(), 1));
    return loop.give(first, loop.highest(), stride, loop.getTrue());
  }
  if (name == "__kmpc_reduce" || name == "__kmpc_reduce_nowait") allow_reordering(call);
  if (const std::optional<int> result = result_for_one_thread(name))
    replace(&call, call.getType()->isVoidTy() ? nullptr : ConstantInt::get(call.getType(), *result));
}

bool is_of_openmp(StringRef name) {
  return name.starts_with("__kmpc_") || name.starts_with("omp_") || name.starts_with("__tgt_");
}

} // namespace

StringRef called_name(const Value &value) {
  const Function *callee = callee_of(value);
  return callee && callee->isDeclaration() ? callee->getName() : "";
}

CallInst *find_outermost_loop(Function &region, bool has_teams) {
  SmallVector<CallInst *> found;
  for (CallInst *fork : all_of_kind<CallInst>(region))
    if (called_name(*fork) == (has_teams ? "__kmpc_fork_teams" : "__kmpc_fork_call"))
      for (CallInst *call : all_of_kind<CallInst>(*cast<Function>(fork->getArgOperand(2))))
        if (has_teams ? distributes(*call) : is_static_loop(*call) || is_dynamic_loop(*call)) found.push_back(call);
  return found.size() == 1 ? found[0] : nullptr;
}

void mark_as_outermost(CallInst &call) { call.setMetadata(outermost_mark, MDNode::get(call.getContext(), {})); }
bool is_outermost(const CallInst &call) { return call.hasMetadata(outermost_mark); }

bool is_users_critical(const Instruction &instruction) {
  return called_name(instruction).starts_with("__kmpc_critical") &&
         !instruction.getOperand(2)->getName().ends_with("_.atomic_reduction.var");
}

bool observes_threads(const Instruction &instruction) {
  return is_contained({"omp_get_thread_num", "omp_get_num_threads", "__kmpc_ordered", "__kmpc_doacross_init",
                       "__kmpc_master", "__kmpc_masked"},
                      called_name(instruction));
}

bool depends_on_team(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return call && (is_outermost(*call) || distributes(*call) ||
                  is_contained({"omp_get_team_num", "omp_get_num_teams", "omp_get_device_num"}, called_name(*call)));
}

void lower_for_one_thread(Module &module) {
  for (InvokeInst *call : all_of_kind<InvokeInst>(module))
    if (is_of_openmp(called_name(*call))) changeToCall(call);
  for (Function &function : module) make_schedules_static(function);
  // `simd` would order LLVM's vectoriser to take a loop, and to complain if it cannot.
  for (BranchInst *latch : all_of_kind<BranchInst>(module))
    if (MDNode *hints = latch->getMetadata(LLVMContext::MD_loop))
      latch->setMetadata(LLVMContext::MD_loop,
                         makePostTransformationMetadata(module.getContext(), hints,
                                                        {"llvm.loop.vectorize.", "llvm.loop.parallel_accesses"}, {}));
  for (CallInst *call : all_of_kind<CallInst>(module)) lower_for_one_thread(*call);
  // The other ways of ending a reduction have calls that would count as reached.
  for (Function &function : module) {
    for (BasicBlock &block : function)
      if (isa<SwitchInst>(block.getTerminator())) ConstantFoldTerminator(&block);
    if (!function.isDeclaration()) EliminateUnreachableBlocks(function);
  }
}

LoopCall::LoopCall(CallInst &call)
    : IRBuilder<>(&call), call_(call), highest_(CreateLoad(call.getArgOperand(7)->getType(), call.getArgOperand(5))) {}

Value *LoopCall::chunk() const { return schedule_of(call_) == distribute_in_chunks ? call_.getArgOperand(8) : nullptr; }

bool LoopCall::is_in_blocks() const { return schedule_of(call_) == distribute_in_blocks; }

void LoopCall::give(Value *first, Value *last, Value *stride, Value *has_highest) {
  unsigned position = 3;
  for (Value *value : {CreateZExt(has_highest, getInt32Ty()), first, last, stride})
    CreateStore(value, call_.getArgOperand(position++));
  call_.eraseFromParent();
}

void share_among_teams(CallInst &call, Value *team, Value *teams) {
  LoopCall loop(call);
  Type *type = loop.highest()->getType(), *wide = loop.getInt64Ty();
  const auto least = [&](Value *a, Value *b) { return loop.CreateBinaryIntrinsic(Intrinsic::umin, a, b); };
  Value *one = loop.getInt64(1), *highest = loop.CreateIntCast(loop.highest(), wide, loop.is_signed());
  Value *count = loop.CreateAdd(highest, one), *first = nullptr, *size = nullptr, *stride = count,
        *has_highest = nullptr;
  team = loop.CreateZExt(team, wide), teams = loop.CreateZExt(teams, wide);
  if (Value *chunk = loop.chunk()) {
    size = least(loop.CreateBinaryIntrinsic(Intrinsic::smax, loop.CreateIntCast(chunk, wide, true), one), count);
    first = least(loop.CreateMul(team, size), count);
    stride = least(loop.CreateMul(teams, size), count);
    has_highest = loop.CreateICmpEQ(team, loop.CreateURem(loop.CreateUDiv(highest, size), teams));
  } else {
    Value *share = loop.CreateUDiv(count, teams), *rest = loop.CreateURem(count, teams);
    size = loop.CreateAdd(share, loop.CreateZExt(loop.CreateICmpULT(team, rest), wide));
    first = loop.CreateAdd(loop.CreateMul(team, share), least(team, rest));
    has_highest = loop.CreateAnd(loop.CreateIsNotNull(size), loop.CreateICmpEQ(loop.CreateAdd(first, size), count));
  }
  Value *last = loop.CreateSub(loop.CreateAdd(first, size), one);
  loop.give(loop.CreateTrunc(first, type), loop.CreateTrunc(last, type), loop.CreateTrunc(stride, type), has_highest);
}

std::string unsupported_construct(const Instruction &instruction) {
  const StringRef name = called_name(instruction);
  if (!is_of_openmp(name) || depends_on_team(instruction)) return "";
  const std::string what = !name.starts_with("__")     ? in_quotes(name)
                           : name.contains("task")     ? "a task"
                           : name.contains("doacross") ? "'ordered' with a dependence"
                           : name.contains("alloc") || name.contains("free")
                               ? "'allocate'"
                               : "this directive, for which clang calls " + in_quotes(name) + ",";
  return what + " is not supported in a 'target' region";
}

} // namespace oclcc::offload

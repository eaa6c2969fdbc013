#include "offload/runtime_calls.hpp"

#include "frontend/directives/region.hpp"
#include "offload/threads.hpp"

#include <llvm/Analysis/LoopInfo.h>

namespace oclcc::offload {
namespace {

void call_directly(CallInst &fork) {
  IRBuilder<> builder(&fork);
  Function &body = outlined_by(fork);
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

/// Whether a call need do nothing, and returns 1.
bool gives_one(StringRef name) {
  return is_contained({"__kmpc_single", "__kmpc_master", "__kmpc_reduce", "__kmpc_reduce_nowait", "omp_get_num_threads",
                       "omp_get_num_procs"},
                      name);
}

/// The same for 0, or no result.
bool gives_zero(StringRef name) {
  static const StringSet<> of_clang{"global_thread_num",
                                    "push_num_teams_51",
                                    "push_num_threads",
                                    "push_proc_bind",
                                    "set_thread_limit",
                                    "serialized_parallel",
                                    "for_static_fini",
                                    "dispatch_deinit",
                                    "barrier",
                                    "cancel_barrier",
                                    "copyprivate",
                                    "ordered",
                                    "critical",
                                    "critical_with_hint",
                                    "cancel",
                                    "cancellationpoint",
                                    "omp_taskwait",
                                    "omp_taskwait_deps_51",
                                    "omp_wait_deps",
                                    "omp_taskyield",
                                    "omp_task_begin_if0",
                                    "omp_task_complete_if0",
                                    "taskgroup",
                                    "taskred_init",
                                    "taskred_modifier_init",
                                    "task_reduction_modifier_fini"};
  static const StringSet<> of_users{
      "get_thread_num", "in_parallel",      "get_active_level",      "get_dynamic",
      "get_nested",     "get_cancellation", "get_max_task_priority", "is_initial_device",
      "set_dynamic",    "set_nested",       "set_schedule",          "set_max_active_levels"};
  if (name.consume_front("omp_")) return of_users.contains(name);
  return name.consume_front("__kmpc_") &&
         (of_clang.contains(name) || name.starts_with("end_") || name.starts_with("dispatch_fini"));
}

void lower_for_one_thread(CallInst &call) {
  const StringRef name = called_name(call);
  IRBuilder<> builder(&call);
  if (name == "__kmpc_fork_call" || name == "__kmpc_fork_teams") return call_directly(call);
  if (name == "__kmpc_masked")
    return replace(&call, builder.CreateZExt(builder.CreateIsNull(call.getArgOperand(2)), call.getType()));
  if (name == "__kmpc_flush")
    return replace(&call, (builder.CreateFence(AtomicOrdering::SequentiallyConsistent), nullptr));
  if (is_static_loop(call) && !depends_on_team(call)) return LoopCall(call).give_all();
  if (name == "__kmpc_reduce" || name == "__kmpc_reduce_nowait") allow_reordering(call);
  if (!gives_zero(name) && !gives_one(name)) return;
  replace(&call, call.getType()->isVoidTy() ? nullptr
                 : gives_one(name)          ? ConstantInt::get(call.getType(), 1)
                                            : Constant::getNullValue(call.getType()));
}

bool is_of_openmp(StringRef name) {
  return name.starts_with("__kmpc_") || name.starts_with("omp_") || name.starts_with("__tgt_");
}

} // namespace

CallInst *find_shared_loop(Function &function, bool among_teams) {
  SmallVector<CallInst *> found;
  for (CallInst *fork : all_of_kind<CallInst>(function))
    if (called_name(*fork) == (among_teams ? "__kmpc_fork_teams" : "__kmpc_fork_call"))
      for (CallInst *call : all_of_kind<CallInst>(outlined_by(*fork)))
        if (among_teams ? distributes(*call) : is_static_loop(*call)) found.push_back(call);
  return found.size() == 1 ? found[0] : nullptr;
}

bool is_users_critical(const Instruction &instruction) {
  return called_name(instruction).starts_with("__kmpc_critical") &&
         !instruction.getOperand(2)->getName().ends_with("_.atomic_reduction.var");
}

bool asks_for_thread(const Instruction &instruction) {
  return is_contained({"omp_get_thread_num", "omp_get_num_threads"}, called_name(instruction));
}

bool observes_threads(const Instruction &instruction) {
  return asks_for_thread(instruction) ||
         is_contained({"__kmpc_ordered", "__kmpc_doacross_init", "__kmpc_master", "__kmpc_masked"},
                      called_name(instruction));
}

bool depends_on_team(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return call && (level_of(*call) || distributes(*call) || concerns_thread_limit(*call) ||
                  is_contained({"omp_get_team_num", "omp_get_num_teams", "omp_get_device_num"}, called_name(*call)));
}

DenseSet<const Function *> find_users(Module &module, function_ref<bool(const Instruction &)> matches) {
  SetVector<const Function *> found;
  for (const Instruction *step : all_of_kind(module))
    if (matches(*step)) found.insert(step->getFunction());
  for (size_t next = 0; next < found.size(); ++next)
    for (const Use &use : found[next]->uses())
      if (is_callee(use)) found.insert(cast<CallBase>(use.getUser())->getFunction());
  return {found.begin(), found.end()};
}

void simplify_calls(Module &module) {
  for (InvokeInst *call : all_of_kind<InvokeInst>(module))
    if (is_of_openmp(called_name(*call))) changeToCall(call);
  for (Function &function : module) make_schedules_static(function);
  run_tasks_at_once(module);
}

void lower_for_one_thread(Module &module) {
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

std::string unsupported_construct(const Instruction &instruction) {
  const StringRef name = called_name(instruction);
  if (!is_of_openmp(name) || depends_on_team(instruction)) return "";
  const std::string what = !name.starts_with("__")     ? in_quotes(name)
                           : name.contains("task")     ? "this kind of task"
                           : name.contains("doacross") ? "'ordered' with a dependence"
                           : name.contains("alloc") || name.contains("free")
                               ? "'allocate'"
                               : "this directive, for which clang calls " + in_quotes(name) + ",";
  return what + " is not supported in a 'target' region";
}

} // namespace oclcc::offload

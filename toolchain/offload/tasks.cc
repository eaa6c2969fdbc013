// A task in a region runs at once, which also meets its dependences.
#include "offload/threads.hpp"

namespace oclcc::offload {
namespace {

void run(CallInst &start) {
  auto &allocation = *cast<CallInst>(start.getArgOperand(2));
  IRBuilder<> builder(&start);
  // After a loop's bounds and its step comes the flag of the task that has the last iteration.
  if (called_name(start) == "__kmpc_taskloop")
    builder.CreateStore(builder.getInt32(1), byte_offset(builder, start.getArgOperand(4), 24));
  builder.CreateCall(cast<Function>(allocation.getArgOperand(5)), {builder.getInt32(0), &allocation});
  for (StoreInst *store : all_of_kind<StoreInst>(*start.getFunction()))
    if (store->getValueOperand()->getName().starts_with(".omp_task_destructor.") &&
        getUnderlyingObject(store->getPointerOperand()) == &allocation)
      builder.CreateCall(cast<Function>(store->getValueOperand()), {builder.getInt32(0), &allocation});
  replace(&start, start.getType()->isVoidTy() ? nullptr : builder.getInt32(0));
}

/// A task starts with the address of the list of what it shares.
void put_on_stack(CallInst &allocation) {
  IRBuilder<> builder(&allocation);
  const auto room = [&](unsigned operand) {
    return allocate(builder, cast<ConstantInt>(allocation.getArgOperand(operand))->getZExtValue(), Align(16));
  };
  Value *task = room(3);
  builder.CreateStore(room(4), task);
  replace(&allocation, task);
}

} // namespace

void run_tasks_at_once(Module &module) {
  for (const StringRef name : {"__kmpc_omp_task", "__kmpc_omp_task_with_deps", "__kmpc_taskloop"})
    for (CallInst *start : calls_to(module, name))
      if (called_name(*start->getArgOperand(2)) == "__kmpc_omp_task_alloc") run(*start);
  for (CallInst *allocation : calls_to(module, "__kmpc_omp_task_alloc")) put_on_stack(*allocation);
  // Since no two run together, each can update what they reduce.
  for (CallInst *call : calls_to(module, "__kmpc_task_reduction_get_th_data")) replace(call, call->getArgOperand(2));
}

} // namespace oclcc::offload

// The range of a launch is the count of the region's loop. The device's code works that out from the device's data, so
// the host runs a copy of that code, which asks the runtime for what it loads.
#include "offload/body.hpp"
#include "support/target.hpp"

namespace oclcc::offload {
namespace {

/// Keeps only what leads to the start of the innermost loop. Each start stores its count.
void cut_at_loop(Function &copy, Value *counts, unsigned indices) {
  for (CallInst *range : all_of_kind<CallInst>(copy)) {
    if (called_name(*range) != range_call) continue;
    IRBuilder<> builder(range);
    const auto position = cast<ConstantInt>(range->getArgOperand(0))->getZExtValue();
    builder.CreateStore(range->getArgOperand(1), builder.CreateConstGEP1_64(builder.getInt64Ty(), counts, position));
    if (BasicBlock *block = range->getParent(); position + 1 == indices) {
      block->splitBasicBlock(range);
      ReplaceInstWithInst(block->getTerminator(), ReturnInst::Create(copy.getContext()));
    }
    range->eraseFromParent();
  }
  EliminateUnreachableBlocks(copy);
  // Nothing is left of what the region does to its private copies, or with a loop of no iterations.
  const auto stores_count = [&](const Instruction &step) {
    return isa<StoreInst>(step) && getUnderlyingObject(step.getOperand(1)) == counts;
  };
  df_iterator_default_set<BasicBlock *> before;
  for (BasicBlock &block : copy)
    if (any_of(block, stores_count))
      for (BasicBlock *earlier : inverse_depth_first_ext(&block, before)) static_cast<void>(earlier);
  BasicBlock *end = BasicBlock::Create(copy.getContext(), "end", &copy);
  IRBuilder<>(end).CreateRetVoid();
  for (BasicBlock *block : before)
    for (BasicBlock *next : to_vector(successors(block)))
      if (!before.contains(next) && next != end) {
        next->removePredecessor(block);
        block->getTerminator()->replaceSuccessorWith(next, end);
      }
  EliminateUnreachableBlocks(copy);
  run_passes(*copy.getParent(), "function(adce,sroa,instcombine<no-verify-fixpoint>,dse,adce,simplifycfg)",
             {nullptr, false, [](StringRef) { return false; }, &copy});
}

bool is_for_the_host(const Instruction &step, const Value *counts) {
  if (isa<StoreInst>(step)) return getUnderlyingObject(step.getOperand(1)) == counts;
  if (isa<LoadInst>(step)) return !step.getType()->isPtrOrPtrVectorTy();
  const auto is_foreign = [&](const Value *operand) {
    return isa<Constant>(operand) && !isa<ConstantData>(operand) && operand != callee_of(step);
  };
  return !step.mayReadOrWriteMemory() && !isa<AllocaInst, IntToPtrInst>(step) &&
         (!isa<CallBase>(step) || isa<IntrinsicInst>(step)) && none_of(step.operand_values(), is_foreign);
}

/// The runtime's pointers tell the distance between two only if they come from one parameter.
bool mixes_pointers(Function &copy) {
  SmallPtrSet<const Value *, 2> objects;
  for (const Instruction &step : instructions(copy))
    if (isa<PtrToIntInst, ICmpInst>(step))
      for (const Value *operand : step.operand_values())
        if (operand->getType()->isPointerTy() && !isa<ConstantPointerNull>(operand))
          objects.insert(getUnderlyingObject(operand, 0));
  return objects.size() > 1;
}

} // namespace

Function *make_count(Body &body, ArrayRef<GlobalVariable *> variables) {
  IRBuilder<> builder(body.function->getContext());
  Type *pointer = builder.getPtrTy(), *word = builder.getInt64Ty();
  ValueToValueMapTy map;
  Function *copy = append_parameters(*CloneFunction(body.function, map), {pointer, pointer, pointer});
  Argument *peek = copy->arg_end() - 3, *context = peek + 1, *counts = peek + 2;
  const size_t given = body.parameters.size(); // the variables that are added below have no values here
  cut_at_loop(*copy, counts, body.indices);
  const auto refuse = [&] { return copy->eraseFromParent(), nullptr; };
  if (mixes_pointers(*copy) || !copy->getArg(2)->use_empty() ||
      !all_of(instructions(*copy), [&](const Instruction &step) { return is_for_the_host(step, counts); }))
    return refuse();

  for (LoadInst *load : all_of_kind<LoadInst>(*copy)) {
    builder.SetInsertPoint(load);
    Value *address = load->getPointerOperand();
    if (isa<Constant>(address)) {
      APInt offset(64, 0);
      const auto *variable =
          find(variables, address->stripAndAccumulateConstantOffsets(copy->getDataLayout(), offset, true));
      if (variable == variables.end()) return refuse();
      const std::uint64_t start = format::offload::pointer_for(body.parameter_for(variables, *variable));
      address = builder.CreateIntToPtr(builder.getInt64(start + offset.getZExtValue()), pointer);
    }
    Value *result = allocate(builder, load->getType());
    builder.CreateCall(FunctionType::get(builder.getVoidTy(), {pointer, word, word, pointer}, false), peek,
                       {context, builder.CreatePtrToInt(address, word),
                        builder.getInt64(copy->getDataLayout().getTypeStoreSize(load->getType())), result});
    replace(load, builder.CreateLoad(load->getType(), result));
  }
  stripDebugInfo(*copy);
  copy->setAttributes({});

  Function *count =
      start_function(builder, *copy->getParent(), "__oclkit_region_count", {pointer, pointer, pointer, pointer});
  SmallVector<Value *> arguments(Body::first_parameter, builder.getInt32(0));
  for (size_t nth = 0; nth < given; ++nth)
    arguments.push_back(
        builder.CreateLoad(body.value_of(nth)->getType(), builder.CreateConstGEP1_32(word, count->getArg(0), nth)));
  append_range(arguments, make_pointer_range(drop_begin(count->args())));
  InlineFunctionInfo info;
  InlineFunction(*builder.CreateCall(copy, arguments), info);
  copy->eraseFromParent();
  return count;
}

} // namespace oclcc::offload

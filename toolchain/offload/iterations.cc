// Turns the loops that a region shares out into indices.
#include "frontend/directives/subscripts.hpp"
#include "offload/body.hpp"
#include "tune/passes.hpp"

#include <llvm/Analysis/CFG.h>
#include <llvm/IR/PatternMatch.h>

namespace oclcc::offload {
namespace {

constexpr const char *division_call = "__oclkit_region_divide.", *rest_call = "__oclkit_region_rest.",
                     *test_call = "__oclkit_region_test.";

CallInst *call_pure(IRBuilderBase &builder, const Twine &name, Type *type, ArrayRef<Value *> arguments) {
  CallInst *call = call_named(builder, name + Twine(type->getIntegerBitWidth()), type, arguments);
  Function &callee = *call->getCalledFunction();
  callee.setDoesNotAccessMemory();
  for (const auto kind : {Attribute::NoUnwind, Attribute::WillReturn}) callee.addFnAttr(kind);
  return call;
}

Value *make_index(IRBuilderBase &builder, Type *type, unsigned position, bool is_signed) {
  CallInst *call = call_pure(builder, index_call, type, {builder.getInt32(position)});
  if (is_signed) call->addRetAttr(Attribute::SExt);
  // clang compares an unsigned counter with the one after the last.
  const unsigned bits = type->getIntegerBitWidth();
  call->addRangeRetAttr(ConstantRange(APInt::getZero(bits), is_signed || bits == 64 ? APInt::getSignedMaxValue(bits)
                                                                                    : APInt::getMaxValue(bits)));
  return call;
}

SmallVector<CallInst *> calls_starting_with(Function &function, StringRef prefix) {
  SmallVector<CallInst *> calls = all_of_kind<CallInst>(function);
  erase_if(calls, [&](const CallInst *call) { return !called_name(*call).starts_with(prefix); });
  return calls;
}

/// A loop's bounds may not change while it runs, so what they load is already there. Null if that is not enough.
Value *compute_early(Value *value, Instruction &place, const DominatorTree &dominators) {
  auto *step = dyn_cast<Instruction>(value);
  if (!step || dominators.dominates(step, &place)) return value;
  if (isa<PHINode, CallBase>(step) && (!isa<IntrinsicInst>(step) || step->mayReadOrWriteMemory())) return nullptr;
  SmallVector<Value *> operands;
  for (Value *operand : step->operand_values())
    if (!operands.emplace_back(compute_early(operand, place, dominators))) return nullptr;
  Instruction *copy = IRBuilder<>(&place).Insert(step->clone());
  for (const auto &[position, operand] : enumerate(operands)) copy->setOperand(position, operand);
  return copy;
}

bool is_counter(const Value *value) {
  return isa<LoadInst>(value) && cast<LoadInst>(value)->getPointerOperand()->getName().starts_with(".omp.iv");
}

bool is_in_region_itself(const Instruction &step) {
  const DILocation *at = step.getDebugLoc();
  while (at && at->getInlinedAt() && at->getScope()->getSubprogram()->isArtificial()) at = at->getInlinedAt();
  return at && !at->getInlinedAt();
}

/// clang has one counter for collapsed loops, and divides it. As calls, those divisions last through the optimiser.
void hide_collapsing_divisions(Function &function) {
  SmallVector<std::pair<Instruction *, Value *>> rests;
  for (BinaryOperator *division : all_of_kind<BinaryOperator>(function)) {
    if (!is_contained({Instruction::SDiv, Instruction::UDiv}, division->getOpcode()) ||
        !is_computed_from(division->getOperand(0), is_counter, false))
      continue;
    // The rest is `counter - counter / divisor * divisor`, with each operand worked out anew.
    User *product = division->hasOneUse() ? division->user_back() : nullptr;
    auto *rest = product && product->hasOneUse() ? dyn_cast<BinaryOperator>(product->user_back()) : nullptr;
    using namespace PatternMatch;
    if (Value *whole = nullptr; rest && match(rest, m_Sub(m_Value(whole), m_Mul(m_Specific(division), m_Value()))) &&
                                is_computed_from(whole, is_counter, false))
      rests.emplace_back(rest, division->getOperand(1));
    IRBuilder<> builder(division);
    replace(division,
            call_pure(builder, division_call, division->getType(), {division->getOperand(0), division->getOperand(1)}));
  }
  for (const auto &[rest, divisor] : rests) {
    IRBuilder<> builder(rest);
    replace(rest, call_pure(builder, rest_call, rest->getType(), {rest->getOperand(0), divisor}));
  }
}

/// The tests of whether the loops run go in the end, so the code in them should not be shaped by what those imply.
void hide_preconditions(Function &function) {
  for (BasicBlock &loop : function) {
    BasicBlock *before = loop.getName().starts_with("omp.precond.then") ? loop.getSinglePredecessor() : nullptr;
    const BasicBlock *end =
        before ? before->getTerminator()->getSuccessor(before->getTerminator()->getNumSuccessors() - 1) : nullptr;
    for (; before; before = before->getSinglePredecessor()) {
      auto *test = dyn_cast<BranchInst>(before->getTerminator());
      if (!test || !test->isConditional() || test->getSuccessor(1) != end) break;
      IRBuilder<> builder(test);
      test->setCondition(call_pure(builder, test_call, builder.getInt1Ty(), {test->getCondition()}));
    }
  }
}

unsigned position_of(const Value &call) {
  return cast<ConstantInt>(cast<CallInst>(call).getArgOperand(0))->getZExtValue();
}

SmallVector<CallInst *> calls_for(Function &function, StringRef prefix, unsigned position) {
  SmallVector<CallInst *> calls = calls_starting_with(function, prefix);
  erase_if(calls, [&](const CallInst *call) { return position_of(*call) != position; });
  return calls;
}

void start_range(IRBuilderBase &builder, unsigned position, Value *count) {
  Function &range =
      *call_named(builder, range_call, builder.getVoidTy(), {builder.getInt32(position), count})->getCalledFunction();
  range.setOnlyAccessesInaccessibleMemory();
  for (const auto kind : {Attribute::NoUnwind, Attribute::WillReturn}) range.addFnAttr(kind);
}

void make_iterations_indices(CallInst &call, unsigned position) {
  LoopCall loop(call);
  Value *highest = loop.highest();
  start_range(loop, position,
              loop.CreateAdd(loop.CreateIntCast(highest, loop.getInt64Ty(), loop.is_signed()), loop.getInt64(1)));
  Value *index = make_index(loop, highest->getType(), position, loop.is_signed());
  loop.CreateAssumption(loop.is_signed() ? loop.CreateICmpSLE(index, highest) : loop.CreateICmpULE(index, highest));
  loop.give_one(index);
}

/// If an index is divided, the quotient and the rest become indices of their own.
bool split_index(Body &body, unsigned position) {
  Function &function = *body.function;
  const SmallVector<CallInst *> ranges = calls_for(function, range_call, position);
  const SmallVector<CallInst *> wholes = calls_for(function, index_call, position);
  SmallVector<CallInst *> divisions = calls_starting_with(function, division_call);
  erase_if(divisions, [&](const CallInst *one) { return !is_contained(wholes, one->getArgOperand(0)); });
  if (ranges.size() != 1 || divisions.empty()) return false;
  CallInst &range = *ranges[0];
  Value *divisor = compute_early(divisions[0]->getArgOperand(1), range, DominatorTree(function));
  if (!divisor) return false;
  IRBuilder<> builder(range.getNextNode());
  for (const StringRef kind : {range_call, index_call})
    for (CallInst *call : calls_starting_with(function, kind))
      if (position_of(*call) > position) call->setArgOperand(0, builder.getInt32(position_of(*call) + 1));
  Value *inner = builder.CreateZExt(divisor, builder.getInt64Ty());
  start_range(builder, position, builder.CreateUDiv(range.getArgOperand(1), inner));
  start_range(builder, position + 1, inner);
  range.eraseFromParent();
  const bool is_signed = wholes[0]->hasRetAttr(Attribute::SExt);
  Value *quotient = make_index(builder, divisor->getType(), position, is_signed);
  Value *rest = make_index(builder, divisor->getType(), position + 1, is_signed);
  Value *whole =
      builder.CreateAdd(builder.CreateMul(quotient, divisor, "", true, is_signed), rest, "", true, is_signed);
  for (CallInst *call : calls_starting_with(function, rest_call))
    if (is_contained(wholes, call->getArgOperand(0))) replace(call, rest);
  for (CallInst *division : divisions) replace(division, quotient);
  for (CallInst *old : wholes) replace(old, whole);
  ++body.indices;
  body.simplify();
  return true;
}

} // namespace

bool run_as_iterations(Body &body, unsigned levels, bool has_signed_counters) {
  Function &function = *body.function;
  body.indices = levels;
  for (CallInst *call : all_of_kind<CallInst>(function))
    if (called_name(*call) == "omp_get_device_num")
      replace(call, function.getArg(2));
    else if (const unsigned level = level_of(*call).value_or(0); depends_on_team(*call))
      level < levels ? make_iterations_indices(*call, level) : LoopCall(*call).give_all();
  // The counter of collapsed loops is wider than theirs.
  for (TruncInst *counter : all_of_kind<TruncInst>(function))
    if (has_signed_counters && is_in_region_itself(*counter) && counter->hasOneUse() &&
        isa<StoreInst>(counter->user_back()) && is_computed_from(counter, is_counter, false))
      counter->setHasNoSignedWrap(true);
  hide_preconditions(function);
  hide_collapsing_divisions(function);
  directives::widen_subscripts(function,
                               [](const Value *source) { return called_name(*source).starts_with(index_call); });
  for (int round = 0; round < 2; ++round) body.simplify();
  for (AssumeInst *hint : all_of_kind<AssumeInst>(function)) hint->eraseFromParent();
  for (unsigned position = 0; position < body.indices && body.indices < format::offload::most_indices; ++position)
    split_index(body, position);
  for (CallInst *call : calls_starting_with(function, division_call))
    replace(call, IRBuilder<>(call).CreateUDiv(call->getArgOperand(0), call->getArgOperand(1)));
  for (CallInst *call : calls_starting_with(function, rest_call))
    replace(call, IRBuilder<>(call).CreateURem(call->getArgOperand(0), call->getArgOperand(1)));
  body.simplify();
  for (CallInst *call : calls_starting_with(function, test_call)) replace(call, call->getArgOperand(0));
  return !calls_for(function, range_call, body.indices - 1).empty();
}

void assume_iterations(Body &body) {
  df_iterator_default_set<BasicBlock *> before, after;
  for (CallInst *range : calls_for(*body.function, range_call, body.indices - 1)) {
    for (BasicBlock *block : inverse_depth_first_ext(range->getParent(), before)) static_cast<void>(block);
    for (BasicBlock *block : depth_first_ext(range->getParent(), after)) static_cast<void>(block);
  }
  for (BasicBlock *block : before)
    if (auto *test = dyn_cast<BranchInst>(block->getTerminator());
        test && test->isConditional() && !after.contains(block) &&
        before.contains(test->getSuccessor(0)) != before.contains(test->getSuccessor(1)))
      test->setCondition(ConstantInt::getBool(block->getContext(), before.contains(test->getSuccessor(0))));
  body.simplify();
}

std::optional<bool> reads_before_inner_loop(const Body &body) {
  const SmallVector<CallInst *> ranges = calls_for(*body.function, range_call, body.indices - 1);
  const DominatorTree dominators(*body.function);
  bool reads = false;
  for (const Instruction &step : instructions(*body.function)) {
    if (!step.mayReadFromMemory() || called_name(step) == range_call || step.isLifetimeStartOrEnd() ||
        none_of(ranges,
                [&](const CallInst *range) { return isPotentiallyReachable(&step, range, nullptr, &dominators); }))
      continue;
    const Value *object = isa<LoadInst>(step) ? getUnderlyingObject(step.getOperand(0), 0) : nullptr;
    if (isa_and_present<AllocaInst>(object)) continue;
    if (!isa_and_present<Argument>(object) || !tune::is_only_read(*object) || writes_elsewhere(body))
      return std::nullopt;
    reads = true;
  }
  return reads;
}

} // namespace oclcc::offload

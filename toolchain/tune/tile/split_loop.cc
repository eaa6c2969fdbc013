#include "tune/tile/split_loop.hpp"

namespace oclcc::tile {
namespace {

/// What an update does to a variable that is its operand `at`, as an opcode or an intrinsic; 0 if the order matters.
unsigned kind_of_update(const Instruction &update, unsigned at) {
  constexpr unsigned intrinsics = Instruction::OtherOpsEnd;
  const bool is_free = isa<FPMathOperator>(update) && update.hasAllowReassoc();
  if (const auto *call = dyn_cast<IntrinsicInst>(&update)) {
    const Intrinsic::ID id = call->getIntrinsicID();
    if (id == Intrinsic::fmuladd) return at == 2 && is_free ? Instruction::FAdd : 0;
    return isa<MinMaxIntrinsic>(call) || id == Intrinsic::minnum || id == Intrinsic::maxnum ? intrinsics + id : 0;
  }
  switch (const unsigned opcode = update.getOpcode()) {
  case Instruction::Sub: return at == 0 ? Instruction::Add : 0;
  case Instruction::FSub: return at == 0 && is_free ? Instruction::FAdd : 0;
  case Instruction::FAdd:
  case Instruction::FMul: return is_free ? opcode : 0;
  default: return Instruction::isAssociative(opcode) ? opcode : 0;
  }
}

unsigned kind_of_update(const Instruction &update) {
  return kind_of_update(update, isa<IntrinsicInst>(update) ? cast<CallInst>(update).arg_size() - 1 : 0);
}

/// The updates through which a variable goes in one round, if they are all of one kind and nothing else sees it.
SmallVector<Instruction *> updates_of(const OpenLoop::Carried &variable) {
  SetVector<Value *> chain;
  chain.insert(variable.before);
  for (size_t next = 0; next < chain.size(); ++next)
    for (User *user : chain[next]->users())
      if (user != variable.after) chain.insert(user);
  SmallVector<Instruction *> updates;
  for (Value *link : drop_begin(chain)) {
    auto &step = cast<Instruction>(*link);
    SmallVector<unsigned> places;
    for (const Use &operand : step.operands())
      if (chain.contains(operand)) places.push_back(operand.getOperandNo());
    if (isa<PHINode>(step) ? places.size() == step.getNumOperands() : isa<SelectInst>(step) && places == SmallVector{1U, 2U})
      continue;
    const unsigned kind = places.size() == 1 ? kind_of_update(step, places[0]) : 0;
    if (kind == 0 || (!updates.empty() && kind != kind_of_update(*updates[0]))) return {};
    updates.push_back(&step);
  }
  Type *type = variable.before->getType();
  const bool is_word = type->isFloatTy() || type->isDoubleTy() || type->isIntegerTy(32) || type->isIntegerTy(64);
  return is_word && chain.contains(variable.after->getValueOperand()) ? updates : SmallVector<Instruction *>();
}

/// Whether different rounds touch different bytes with these accesses to one object.
bool rounds_are_apart(ArrayRef<const Access *> accesses) {
  std::int64_t lowest = INT64_MAX, highest = INT64_MIN;
  for (const Access *access : accesses) {
    if (!access->step || access->place.family != accesses[0]->place.family) return false;
    lowest = std::min(lowest, access->place.offset);
    highest = std::max(highest, access->place.offset + access->size);
  }
  return highest - lowest <= std::abs(*accesses[0]->step);
}

/// How a value lies in local memory; null if it cannot.
Type *stored_type(Type *type) {
  if (type->isIntegerTy() && type->getIntegerBitWidth() <= 64)
    return type->getWithNewBitWidth(type->getIntegerBitWidth() <= 32 ? 32 : 64);
  return type->isFloatTy() || type->isDoubleTy() || type->isPointerTy() ? type : nullptr;
}

Constant *identity_of(const Instruction &update) {
  Type *type = update.getType();
  const unsigned kind = kind_of_update(update);
  if (kind < Instruction::OtherOpsEnd) return ConstantExpr::getBinOpIdentity(kind, type);
  const Intrinsic::ID id = cast<IntrinsicInst>(update).getIntrinsicID();
  if (type->isIntegerTy()) return MinMaxIntrinsic::getSaturationPoint(getInverseMinMaxIntrinsic(id), type);
  // fmin and fmax pass over a NaN, unless the source has promised that there is none.
  if (!update.hasNoNaNs()) return ConstantFP::getQNaN(type);
  const bool negative = id == Intrinsic::maxnum;
  return update.hasNoInfs() ? ConstantFP::get(type, APFloat::getLargest(type->getFltSemantics(), negative))
                            : ConstantFP::getInfinity(type, negative);
}

} // namespace

Value *Partial::combine(IRBuilderBase &builder, Value *a, Value *b) const {
  if (kind < Instruction::OtherOpsEnd) return builder.CreateBinOp(static_cast<Instruction::BinaryOps>(kind), a, b);
  return builder.CreateBinaryIntrinsic(kind - Instruction::OtherOpsEnd, a, b);
}

SplitLoop::SplitLoop(OpenLoop opened, const Survey &survey) : loop(std::move(opened)) {
  find_partials();
  find_ordered(survey);
  call = loop.outline();
  make_free(survey);
  make_ordered();
}

void SplitLoop::find_partials() {
  for (const OpenLoop::Carried &variable : loop.carried) {
    const SmallVector<Instruction *> updates = updates_of(variable);
    if (!updates.empty()) partials.push_back({variable.place, kind_of_update(*updates[0]), identity_of(*updates[0])});
    // A part of a sum may wrap where the whole does not.
    for (Instruction *update : updates) update->dropPoisonGeneratingFlags();
  }
}

void SplitLoop::find_ordered(const Survey &survey) {
  Function &function = *loop.latch->getParent();
  const PostDominatorTree ends(function);
  const DominatorTree dominators(function);
  const LoopInfo inner(dominators);
  SmallVector<Instruction *> all;
  MapVector<const Value *, SmallVector<Instruction *>> written;
  for (BasicBlock *block : loop.blocks)
    for (Instruction &step : *block) {
      all.push_back(&step);
      if (inner.getLoopFor(block)) in_inner_loop_.insert(&step);
      if (step.isTerminator() && step.getNumSuccessors() > 1) joins_[&step] = join_of(ends, block);
      const Value *pointer = getLoadStorePointerOperand(&step);
      const Access *access = survey.find(&step);
      if (!pointer || (access && access->is_constant)) continue;
      if (access && !access->is_private)
        written[access->object].push_back(&step);
      else if (none_of(partials, [&](const Partial &partial) { return partial.place == pointer; }))
        in_order_.insert(&step);
    }
  const auto is_ordered = [&](const Value *value) { return isa<Instruction>(value) && in_order_.contains(cast<Instruction>(value)); };
  const auto is_store = [](const Instruction *step) { return isa<StoreInst>(step); };
  for (const auto &[object, steps] : written)
    if (any_of(steps, is_store) &&
        (any_of(steps, [&](Instruction *step) { return in_inner_loop_.contains(step); }) ||
         !rounds_are_apart(map_to_vector(steps, [&](Instruction *step) { return survey.find(step); }))))
      in_order_.insert(steps.begin(), steps.end());

  for (size_t known = SIZE_MAX; std::exchange(known, in_order_.size()) != in_order_.size();) {
    for (Instruction *step : all) {
      if (any_of(step->operand_values(), is_ordered)) in_order_.insert(step);
      BasicBlock *join = joins_.lookup(step);
      if (!join || !(is_ordered(step) || in_inner_loop_.contains(step))) continue;
      SmallVector<Instruction *> decided(make_pointer_range(join->phis()));
      for (BasicBlock *block : blocks_decided_by(ends, step->getParent())) append_range(decided, make_pointer_range(*block));
      // An inner loop cannot pass on a value for each of its rounds, so it goes wholly to one side.
      if (is_ordered(step) || any_of(decided, is_ordered)) {
        in_order_.insert(step);
        in_order_.insert(decided.begin(), decided.end());
      }
    }
    // Within a round, a load may go ahead of the ordered part only if it comes before every store.
    for (const auto &[object, steps] : written)
      if (any_of(steps, is_ordered))
        for (Instruction *step : steps)
          if (is_store(step) || any_of(steps, [&](Instruction *other) { return is_store(other) && !dominators.dominates(step, other); }))
            in_order_.insert(step);
    for (const OpenLoop::Carried &variable : loop.carried)
      if (is_ordered(variable.after) || is_ordered(variable.before)) {
        in_order_.insert(variable.before);
        in_order_.insert(variable.after);
        erase_if(partials, [&](const Partial &partial) { return partial.place == variable.place; });
      }
  }
  reorders = any_of(partials, [](const Partial &partial) {
    return is_contained<unsigned>({Instruction::FAdd, Instruction::FMul}, partial.kind);
  });
}

/// A copy in which the branches that `skips` names go straight to where their ways meet. The blocks between are left
/// for the caller to empty.
Function *SplitLoop::copy_body(ValueToValueMapTy &map, function_ref<bool(const Instruction &)> skips) {
  IRBuilder<> types(call->getContext());
  Function *copy = append_parameters(*CloneFunction(call->getCalledFunction(), map), {types.getInt32Ty(), types.getInt1Ty()});
  for (const auto &[branch, join] : joins_)
    if (skips(*branch)) ReplaceInstWithInst(cast<Instruction>(map[branch]), BranchInst::Create(cast<BasicBlock>(map[join])));
  return copy;
}

void SplitLoop::make_free(const Survey &survey) {
  free = copy_body(in_free_, [&](const Instruction &branch) { return in_order_.contains(&branch); });
  SmallVector<Instruction *> guarded, garbage;
  for (Instruction &step : instructions(*call->getCalledFunction())) {
    if (step.isTerminator()) continue;
    auto *copy = cast<Instruction>(in_free_[&step]);
    const Access *access = survey.find(&step);
    if (in_order_.contains(&step)) {
      replace(copy, copy->use_empty() ? nullptr : PoisonValue::get(copy->getType()));
      continue;
    }
    if (access && access->is_in_buffer) accesses.push_back(access);
    if (isa<StoreInst>(step) || (access && !access->is_constant)) guarded.push_back(copy);
    if (access && !access->is_constant) garbage.push_back(copy);
  }
  EliminateUnreachableBlocks(*free);
  // Here every pointer is a parameter, so a store passes garbage on to nothing.
  can_idle = tolerates_garbage(garbage);
  guard_accesses(guarded, free->getArg(free->arg_size() - 1));
}

void SplitLoop::make_ordered() {
  if (in_order_.empty()) return;
  ValueToValueMapTy map;
  ordered = copy_body(map, [&](const Instruction &branch) { return !in_order_.contains(&branch) && in_inner_loop_.contains(&branch); });
  DenseSet<const Value *> costly;
  SmallVector<Instruction *> sources;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(call->getCalledFunction()))
    for (Instruction &step : *block) {
      if (step.isTerminator() || in_order_.contains(&step)) continue;
      auto *copy = cast<Instruction>(map[&step]);
      const bool is_source = isa<LoadInst, PHINode>(step) || step.isIntDivRem() || step.getOpcode() == Instruction::FDiv || !math_name(step).empty();
      if (is_source || any_of(step.operand_values(), [&](Value *operand) { return costly.contains(operand); })) costly.insert(&step);
      if (isa<StoreInst>(step)) {
        copy->eraseFromParent();
      } else if (costly.contains(&step) && (is_source || (stored_type(step.getType()) && !step.getType()->isPointerTy()))) {
        IRBuilder<> builder(copy->getParent(), isa<PHINode>(copy) ? copy->getParent()->getFirstNonPHIIt() : copy->getIterator());
        CallInst *stand_in = call_named(builder, "passed." + Twine(ordered->getParent()->size()), step.getType(), {builder.getInt32(sources.size())});
        Function &declaration = *stand_in->getCalledFunction();
        declaration.setDoesNotAccessMemory();
        for (const auto kind : {Attribute::NoUnwind, Attribute::WillReturn, Attribute::Speculatable}) declaration.addFnAttr(kind);
        sources.push_back(&step);
        replace(copy, stand_in);
      }
    }
  EliminateUnreachableBlocks(*ordered);
  tidy(*ordered, "adce,simplifycfg,adce");
  for (CallInst *stand_in : all_of_kind<CallInst>(*ordered)) {
    if (!callee_of(*stand_in)->getName().starts_with("passed.")) continue;
    if (!stored_type(stand_in->getType())) throw Refusal{"a loop carries a value that is no plain number"};
    passed_.emplace_back(in_free_[sources[cast<ConstantInt>(stand_in->getArgOperand(0))->getZExtValue()]], stand_in);
  }
}

unsigned SplitLoop::passed_bytes() const {
  unsigned bytes = 0;
  for (const auto &[value, stand_in] : passed_) bytes += stand_in->getDataLayout().getTypeStoreSize(stored_type(stand_in->getType()));
  return bytes;
}

void SplitLoop::connect(Value *memory, unsigned elements) {
  std::uint64_t start = 0;
  for (const auto &[handle, stand_in] : passed_) {
    Type *type = stored_type(stand_in->getType());
    const auto place = [&](IRBuilderBase &builder, Function &side) {
      return builder.CreateInBoundsGEP(type, byte_offset(builder, memory, start), side.getArg(side.arg_size() - 2));
    };
    auto *value = cast<Instruction>(handle);
    IRBuilder<> after(value->getParent(), *value->getInsertionPointAfterDef());
    after.CreateStore(after.CreateZExtOrBitCast(value, type), place(after, *free));
    IRBuilder<> before(stand_in);
    replace(stand_in, before.CreateTruncOrBitCast(before.CreateLoad(type, place(before, *ordered)), value->getType()));
    start += std::uint64_t{elements} * free->getDataLayout().getTypeStoreSize(type);
  }
}

} // namespace oclcc::tile

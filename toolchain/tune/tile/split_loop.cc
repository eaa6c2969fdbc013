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
    if (isa<PHINode>(step) ? places.size() == step.getNumOperands()
                           : isa<SelectInst>(step) && places == SmallVector{1U, 2U})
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
  return type->isFloatTy() || type->isDoubleTy() ? type : nullptr;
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

SplitLoop::SplitLoop(OpenLoop opened, const Survey &survey, bool only_loads)
    : loop(std::move(opened)), is_shared(survey.is_shared(loop.blocks.front())) {
  if (!only_loads) find_partials();
  find_ordered(survey);
  if (only_loads && !in_order_.empty()) keep_only_loads(survey);
  find_common(survey);
  call = loop.outline();
  make_free(survey);
  make_ordered();
}

void SplitLoop::keep_only_loads(const Survey &survey) {
  const DominatorTree dominators(*loop.latch->getParent());
  DenseSet<const Value *> kept;
  for (const auto &[instruction, access] : survey.accesses()) {
    if (!loop.blocks.contains(instruction->getParent()) || in_order_.contains(instruction) ||
        !isa<LoadInst>(instruction) || !access.leaps_along(0) || !access.runs_with_loop() ||
        !dominators.dominates(instruction->getParent(), loop.latch))
      continue;
    is_computed_from(instruction, [&](const Value *source) { return kept.insert(source), false; }, true);
  }
  for (BasicBlock *block : loop.blocks)
    for (Instruction &step : *block)
      if (!kept.contains(&step)) in_order_.insert(&step);
  find_ordered(survey);
}

void SplitLoop::find_common(const Survey &survey) {
  const DominatorTree dominators(*loop.latch->getParent());
  const auto is_passed_by_owners = [&](const Value *source) {
    const auto *step = dyn_cast<Instruction>(source);
    return survey.varies(source) ||
           (step && step != loop.counter &&
            (step->mayReadOrWriteMemory() || isa<FreezeInst>(step) || !isSafeToSpeculativelyExecute(step)));
  };
  for (const auto &[instruction, access] : survey.accesses())
    if (is_shared && access.is_constant && loop.blocks.contains(instruction->getParent()) &&
        !in_order_.contains(instruction) && dominators.dominates(instruction->getParent(), loop.latch) &&
        !is_computed_from(instruction->getOperand(0), is_passed_by_owners, false))
      common_.insert(instruction);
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
  const auto is_ordered = [&](const Value *value) {
    return isa<Instruction>(value) && in_order_.contains(cast<Instruction>(value));
  };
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
      for (BasicBlock *block : blocks_decided_by(ends, step->getParent()))
        append_range(decided, make_pointer_range(*block));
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
          if (is_store(step) ||
              any_of(steps, [&](Instruction *other) { return is_store(other) && !dominators.dominates(step, other); }))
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
Function *SplitLoop::copy_body(ValueToValueMapTy &map, ArrayRef<Type *> extra,
                               function_ref<bool(const Instruction &)> skips) {
  Function *copy = append_parameters(*CloneFunction(call->getCalledFunction(), map), extra);
  for (const auto &[branch, join] : joins_)
    if (skips(*branch))
      ReplaceInstWithInst(cast<Instruction>(map[branch]), BranchInst::Create(cast<BasicBlock>(map[join])));
  return copy;
}

void SplitLoop::make_free(const Survey &survey) {
  IRBuilder<> types(call->getContext());
  free = copy_body(in_free_, {types.getInt32Ty(), types.getInt1Ty(), types.getInt32Ty(), types.getInt1Ty()},
                   [&](const Instruction &branch) { return in_order_.contains(&branch); });
  SmallVector<Instruction *> guarded, guarded_for_all;
  for (Instruction &step : instructions(*call->getCalledFunction())) {
    if (step.isTerminator()) continue;
    auto *copy = cast<Instruction>(in_free_[&step]);
    const Access *access = survey.find(&step);
    if (in_order_.contains(&step)) {
      replace(copy, copy->use_empty() ? nullptr : PoisonValue::get(copy->getType()));
      continue;
    }
    if (access && access->is_in_buffer && (!access->is_constant || !in_inner_loop_.contains(&step)))
      accesses.push_back(access);
    if (isa<StoreInst>(step) || access) (common_.contains(&step) ? guarded_for_all : guarded).push_back(copy);
  }
  EliminateUnreachableBlocks(*free);
  // A round that is not live touches no memory, and computes with any values at all.
  can_idle = !has_loops(*free) && none_of(instructions(*free), [](const Instruction &step) {
    const Function *callee = callee_of(step);
    return (step.isIntDivRem() && !isSafeToSpeculativelyExecute(&step)) || (callee && !callee->isDeclaration()) ||
           isa<UnreachableInst>(step);
  });
  if (!can_idle) return common_.clear();
  for (BranchInst *branch : all_of_kind<BranchInst>(*free))
    if (branch->isConditional()) branch->setCondition(IRBuilder<>(branch).CreateFreeze(branch->getCondition()));
  guard_accesses(guarded, free->getArg(call->arg_size() + live));
  guard_accesses(guarded_for_all, free->getArg(call->arg_size() + common_live));
}

void SplitLoop::make_ordered() {
  if (in_order_.empty()) return;
  ValueToValueMapTy map;
  ordered = copy_body(map, {}, [&](const Instruction &branch) {
    return !in_order_.contains(&branch) && in_inner_loop_.contains(&branch);
  });
  DenseSet<const Value *> costly;
  SmallVector<Instruction *> sources;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(call->getCalledFunction()))
    for (Instruction &step : *block) {
      if (step.isTerminator() || in_order_.contains(&step)) continue;
      auto *copy = cast<Instruction>(map[&step]);
      const bool is_source = isa<LoadInst, PHINode>(step) || step.isIntDivRem() ||
                             step.getOpcode() == Instruction::FDiv || !math_name(step).empty();
      if (is_source || any_of(step.operand_values(), [&](Value *operand) { return costly.contains(operand); }))
        costly.insert(&step);
      if (isa<StoreInst>(step)) {
        copy->eraseFromParent();
      } else if (costly.contains(&step) && (is_source || stored_type(step.getType()))) {
        IRBuilder<> builder(copy->getParent(),
                            isa<PHINode>(copy) ? copy->getParent()->getFirstNonPHIIt() : copy->getIterator());
        Function &declaration = *Function::Create(FunctionType::get(step.getType(), builder.getInt32Ty(), false),
                                                  GlobalValue::ExternalLinkage, "passed.", ordered->getParent());
        CallInst *stand_in = builder.CreateCall(&declaration, builder.getInt32(sources.size()));
        declaration.setDoesNotAccessMemory();
        for (const auto kind : {Attribute::NoUnwind, Attribute::WillReturn, Attribute::Speculatable})
          declaration.addFnAttr(kind);
        sources.push_back(&step);
        replace(copy, stand_in);
      }
    }
  EliminateUnreachableBlocks(*ordered);
  tidy(*ordered, "adce,simplifycfg,adce");
  take_parameters(sources);
}

/// Each stand-in that is still needed becomes a parameter. Its argument says which of `sources` it stands for.
void SplitLoop::take_parameters(ArrayRef<Instruction *> sources) {
  SmallVector<CallInst *> stand_ins = all_of_kind<CallInst>(*ordered);
  erase_if(stand_ins, [](CallInst *one) { return !callee_of(*one)->getName().starts_with("passed."); });
  for (const CallInst *stand_in : stand_ins) {
    Instruction *source = sources[cast<ConstantInt>(stand_in->getArgOperand(0))->getZExtValue()];
    if (!stored_type(source->getType())) throw Refusal{"a loop carries a value that is no plain number"};
    passed.push_back({cast<Instruction>(in_free_[source]), stored_type(source->getType()), common_.contains(source)});
  }
  ordered = append_parameters(*ordered, map_to_vector(passed, std::mem_fn(&Passed::type)));
  for (const auto &[nth, stand_in] : enumerate(stand_ins))
    replace(stand_in,
            IRBuilder<>(stand_in).CreateTruncOrBitCast(ordered->getArg(call->arg_size() + nth), stand_in->getType()));
}

unsigned SplitLoop::passed_bytes(bool common) const {
  unsigned bytes = 0;
  for (const Passed &array : passed) bytes += array.is_common == common ? array.type->getScalarSizeInBits() / 8 : 0;
  return bytes;
}

void SplitLoop::connect(Value *memory, unsigned elements, unsigned common_elements) {
  const DominatorTree dominators(*free);
  ReturnInst *end = all_of_kind<ReturnInst>(*free).front();
  for (Passed &array : passed) {
    IRBuilder<> builder(array.value->getParent(), *array.value->getInsertionPointAfterDef());
    // A store right behind a load would wait for it before the next load starts.
    if (dominators.dominates(array.value, end)) builder.SetInsertPoint(end);
    array.memory = memory;
    Argument *at = free->getArg(call->arg_size() + (array.is_common ? common_element : element));
    builder.CreateStore(builder.CreateZExtOrBitCast(array.value, array.type),
                        builder.CreateInBoundsGEP(array.type, memory, at));
    memory = byte_offset(builder, memory,
                         (array.is_common ? common_elements : elements) * array.type->getScalarSizeInBits() / 8);
  }
}

} // namespace oclcc::tile

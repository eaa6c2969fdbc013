// Each region in which the calls may part is first moved to a function of its own. What remains has only shared
// branches, so repeating each varying instruction in place is all that it takes.
#include "tune/jam.hpp"

#include "lower/passes.hpp"
#include "tune/schedule.hpp"

#include <llvm/Transforms/Utils/CodeExtractor.h>

namespace oclcc::tune {
namespace {

bool is_barrier(const Instruction &instruction) { return builtin_name(instruction).ends_with("barrier"); }

/// Whether the calls could tell that they take turns.
bool depends_on_order(const Instruction &instruction) {
  if (instruction.isAtomic() || instruction.isVolatile()) return true;
  if (const auto *memory = dyn_cast<AllocaInst>(&instruction)) return !memory->isStaticAlloca();
  if (instruction.isTerminator()) return !isa<BranchInst, SwitchInst, ReturnInst, UnreachableInst>(instruction);
  if (any_of(instruction.operand_values(),
             [](const Value *value) { return isa<Constant>(value) && cast<Constant>(value)->isThreadDependent(); }))
    return true;
  const auto *call = dyn_cast<CallBase>(&instruction);
  return call && (call->isInlineAsm() || !(call->onlyReadsMemory() || call->doesNotReturn() ||
                                           isa<MemIntrinsic>(call) || !math_name(*call).empty() || is_barrier(*call)));
}

/// What hints say of one call need not hold for several.
void drop_hints(Function &function) {
  for (Instruction *instruction : all_of_kind(function)) {
    instruction->setMetadata(LLVMContext::MD_alias_scope, nullptr);
    instruction->setMetadata(LLVMContext::MD_noalias, nullptr);
    if (auto *call = dyn_cast<IntrinsicInst>(instruction);
        call && call->isAssumeLikeIntrinsic() && call->getType()->isVoidTy())
      call->eraseFromParent();
  }
}

/// Afterwards the entry block decides nothing, and one block only returns.
void isolate_ends(Function &function) {
  BasicBlock &entry = function.getEntryBlock();
  const SmallVector<AllocaInst *> variables = all_of_kind<AllocaInst>(function);
  for (AllocaInst *memory : variables) memory->moveBeforePreserving(entry, entry.begin());
  entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca());
  const SmallVector<ReturnInst *> returns = all_of_kind<ReturnInst>(function);
  BasicBlock *end = BasicBlock::Create(function.getContext(), "end", &function);
  IRBuilder<>(end).CreateRetVoid();
  for (ReturnInst *old : returns) ReplaceInstWithInst(old, BranchInst::Create(end));
}

/// The shortest stretch of the schedule around a block that has one way in and one way out, apart from dead ends.
/// Empty if there is none.
SmallVector<BasicBlock *> region_around(const Schedule &schedule, const BasicBlock &block) {
  SmallVector<BasicBlock *> order(schedule.blocks());
  erase_if(order, is_dead_end);
  DenseMap<const BasicBlock *, unsigned> places;
  for (const auto &[place, each] : enumerate(order)) places[each] = place;
  unsigned first = places.lookup(&block), end = first + 1;
  for (std::pair<unsigned, unsigned> before; std::exchange(before, {first, end}) != std::pair(first, end);)
    for (unsigned place = first; place < end; ++place) {
      for (const BasicBlock *to : successors(order[place])) {
        if (is_dead_end(to)) continue;
        first = std::min(first, places.lookup(to));
        end = std::max(end, places.lookup(to));
      }
      if (place != first)
        for (const BasicBlock *from : predecessors(order[place])) {
          first = std::min(first, places.lookup(from));
          end = std::max(end, places.lookup(from) + 1);
        }
    }
  if (first == 0 || end >= order.size()) return {};
  return SmallVector<BasicBlock *>(ArrayRef(order).slice(first, end - first));
}

class Jammer {
public:
  Jammer(Function &body, ArrayRef<unsigned> varying, unsigned copies) : positions_(varying), copies_(copies) {
    ValueToValueMapTy map;
    work_ = CloneFunction(&body, map);
    for (const unsigned position : varying) sources_.push_back(work_->getArg(position));
  }

  Function *run() {
    drop_hints(*work_);
    isolate_ends(*work_);
    EliminateUnreachableBlocks(*work_);
    const bool suits = none_of(instructions(*work_), depends_on_order) && !is_irreducible(*work_);
    Function *jammed = suits && outline_partings() ? repeat() : nullptr;
    work_->eraseFromParent();
    for (Function *region : reverse(regions_)) {
      for (User *call : to_vector(region->users())) {
        InlineFunctionInfo info;
        InlineFunction(*cast<CallBase>(call), info, false, nullptr, false);
      }
      region->eraseFromParent();
    }
    if (jammed) promote_variables(*jammed);
    return jammed;
  }

private:
  bool outline_partings() {
    for (;;) {
      varying_ = dependents_of(*work_, sources_);
      const Schedule schedule(*work_);
      const auto *parting =
          find_if(schedule.blocks(), [&](BasicBlock *block) { return varying_.contains(block->getTerminator()); });
      if (parting == schedule.blocks().end()) return true;
      // What comes before the branch stays shared.
      BasicBlock *branch = (*parting)->splitBasicBlock((*parting)->getTerminator());
      SmallVector<BasicBlock *> blocks = region_around(Schedule(*work_), *branch);
      const auto has_barrier = [](const BasicBlock *block) { return any_of(*block, is_barrier); };
      if (blocks.empty() || any_of(blocks, has_barrier)) return false;
      add_dead_ends(blocks);
      Function *region = CodeExtractor(blocks).extractCodeRegion(CodeExtractorAnalysisCache(*work_));
      if (!region) return false;
      regions_.push_back(region);
      drop_hints(*work_);
    }
  }

  /// Gives a region a copy of its own of each dead end that it leads to.
  void add_dead_ends(SmallVectorImpl<BasicBlock *> &blocks) {
    for (BasicBlock *from : to_vector(blocks))
      for (BasicBlock *to : SetVector<BasicBlock *>(succ_begin(from), succ_end(from))) {
        if (!is_dead_end(to)) continue;
        ValueToValueMapTy map;
        BasicBlock *own = blocks.emplace_back(CloneBasicBlock(to, map, "", work_));
        for (PHINode &phi : to->phis()) {
          auto *copy = cast<Instruction>(map[&phi]);
          map[&phi] = phi.getIncomingValueForBlock(from);
          copy->eraseFromParent();
          phi.removeIncomingValueIf([&](unsigned edge) { return phi.getIncomingBlock(edge) == from; }, false);
        }
        remapInstructionsInBlocks(own, map);
        from->getTerminator()->replaceSuccessorWith(to, own);
      }
    EliminateUnreachableBlocks(*work_);
  }

  Function *repeat() {
    SmallVector<Type *> types;
    SmallVector<AttributeSet> attributes;
    for (const Argument &parameter : work_->args()) {
      const bool varies = is_contained(positions_, parameter.getArgNo());
      types.append(varies ? copies_ : 1, parameter.getType());
      // The bytes that one call reaches are not those that all do.
      AttrBuilder kept(work_->getContext());
      if (!varies && parameter.hasNoAliasAttr()) kept.addAttribute(Attribute::NoAlias);
      if (const MaybeAlign align = parameter.getType()->isPointerTy() ? parameter.getParamAlign() : MaybeAlign())
        kept.addAlignmentAttr(align);
      if (parameter.hasByValAttr()) kept.addByValAttr(parameter.getParamByValType());
      attributes.append(varies ? copies_ : 1, AttributeSet::get(work_->getContext(), kept));
    }
    Function *jammed = Function::Create(FunctionType::get(work_->getReturnType(), types, false),
                                        GlobalValue::InternalLinkage, work_->getName() + ".jam", work_->getParent());
    jammed->setAttributes(AttributeList::get(work_->getContext(), work_->getAttributes().getFnAttrs(), {}, attributes));
    jammed->setSubprogram(work_->getSubprogram());
    work_->setSubprogram(nullptr);
    jammed->splice(jammed->end(), work_);

    std::vector<DenseMap<Value *, Value *>> own(copies_);
    Argument *next = jammed->arg_begin();
    for (Argument &parameter : work_->args())
      for (unsigned copy = 0; copy < copies_; ++copy)
        own[copy][&parameter] = is_contained(positions_, parameter.getArgNo()) || copy == copies_ - 1 ? next++ : next;
    SmallVector<std::pair<Instruction *, unsigned>> made;
    for (Instruction *first : all_of_kind(*jammed)) {
      made.emplace_back(first, 0);
      if (!varying_.contains(first)) continue;
      for (unsigned copy = copies_ - 1; copy > 0; --copy) {
        Instruction *other = first->clone();
        other->insertInto(first->getParent(), std::next(first->getIterator()));
        other->setName(first->getName());
        own[copy][first] = other;
        made.emplace_back(other, copy);
      }
    }
    for (const auto &[instruction, copy] : made)
      for (Use &operand : instruction->operands())
        if (Value *value = own[copy].lookup(operand)) operand = value;
    for (Argument &parameter : work_->args()) parameter.replaceAllUsesWith(own[0][&parameter]);
    return jammed;
  }

  ArrayRef<unsigned> positions_;
  unsigned copies_;
  Function *work_;
  SmallVector<Value *> sources_;
  DenseSet<const Value *> varying_;
  SmallVector<Function *> regions_;
};

} // namespace

DenseSet<const Value *> dependents_of(Function &function, ArrayRef<Value *> sources) {
  SmallVector<const Value *> open(sources.begin(), sources.end());
  append_range(open, all_of_kind<AllocaInst>(function));
  DenseSet<const Value *> found;
  while (!open.empty())
    if (const Value *value = open.pop_back_val(); found.insert(value).second) append_range(open, value->users());
  return found;
}

Function *jam(Function &body, ArrayRef<unsigned> varying, unsigned copies) {
  return Jammer(body, varying, copies).run();
}

} // namespace oclcc::tune

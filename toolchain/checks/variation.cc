#include "checks/variation.hpp"

#include "support/ir.hpp"

namespace oclcc::checks {
namespace {

bool folds(const Instruction &step) {
  return step.isIntDivRem() || step.isBitwiseLogicOp() || isa<LShrOperator, AShrOperator>(step);
}

/// The success of an exchange that is tried until it works. Every index gets there, so it elects nobody.
bool ends_retries(const Instruction &step) {
  const auto *part = dyn_cast<ExtractValueInst>(&step);
  const auto *exchange = part ? dyn_cast<AtomicCmpXchgInst>(part->getAggregateOperand()) : nullptr;
  return exchange && part->getIndices()[0] == 1 && isa<PHINode>(exchange->getCompareOperand());
}

/// A copy that allows for overlap picks its direction so, and writes the same places either way.
bool compares_two_objects(const Instruction &step) {
  const auto *test = dyn_cast<ICmpInst>(&step);
  if (!test || !test->isRelational() || !test->getOperand(0)->getType()->isPointerTy()) return false;
  const Value *a = getUnderlyingObject(test->getOperand(0), 0), *b = getUnderlyingObject(test->getOperand(1), 0);
  const auto is_object = [](const Value *start) { return isa<AllocaInst, Argument, GlobalVariable>(start); };
  return a != b && is_object(a) && is_object(b);
}

} // namespace

bool Variation::add(const Variation &other) {
  const auto before = std::tuple(possibly, computed, loaded, folded, iterates, atomic);
  possibly |= other.possibly;
  computed |= other.computed;
  loaded |= other.loaded;
  folded |= other.folded;
  iterates |= other.iterates;
  atomic |= other.atomic;
  return before != std::tuple(possibly, computed, loaded, folded, iterates, atomic);
}

const Value *written_address(const Instruction &instruction) {
  if (const auto *store = dyn_cast<StoreInst>(&instruction))
    return store->isAtomic() ? nullptr : store->getPointerOperand();
  if (const auto *copy = dyn_cast<MemIntrinsic>(&instruction)) return copy->getRawDest();
  const Function *callee = callee_of(instruction);
  const bool writes = callee && callee->isDeclaration() && cast<CallBase>(instruction).arg_size() != 0 &&
                      is_contained({"memcpy", "memmove", "memset", "strcpy", "strncpy", "strcat", "strncat", "sprintf",
                                    "snprintf", "vsprintf", "vsnprintf"},
                                   callee->getName());
  return writes ? instruction.getOperand(0) : nullptr;
}

Variations::Variations(Function &item, const format::Kernel &kernel, const DominatorTree &dominators,
                       const LoopInfo &loops)
    : dominators_(dominators), loops_(loops) {
  for (const auto &[position, parameter] : enumerate(kernel.parameters)) {
    Variation &variation = known_[item.getArg(position)];
    if (parameter.role == format::Role::index) variation.possibly = variation.computed = 1 << position;
    if (parameter.is_reduction()) variation.possibly = every_dimension;
  }
  const ReversePostOrderTraversal<Function *> order(&item);
  for (bool changed = true; std::exchange(changed, false);)
    for (const BasicBlock *block : order) {
      const Variation paths = of_paths_to(*block);
      changed |= known_[block].add(paths);
      for (const Instruction &instruction : *block) {
        const Variation variation = compute(instruction);
        changed |= known_[&instruction].add(variation);
        if (const Value *address = written_address(instruction))
          if (const Value *object = getUnderlyingObject(address, 0); isa<AllocaInst>(object)) {
            Variation written = written_by(instruction);
            written.add(of(address));
            changed |= contents_[object].add(written);
          }
      }
    }
}

Variation Variations::at(const Value *address) const {
  Variation result = of(address);
  result.loaded |= result.computed;
  result.add(contents_.lookup(getUnderlyingObject(address, 0)));
  return result;
}

Variation Variations::written_by(const Instruction &instruction) const {
  if (const auto *store = dyn_cast<StoreInst>(&instruction)) return of(store->getValueOperand());
  Variation result;
  for (const Value *argument : drop_begin(cast<CallBase>(instruction).args()))
    result.add(argument->getType()->isPointerTy() ? at(argument) : of(argument));
  return result;
}

Variation Variations::of_paths_to(const BasicBlock &block) const {
  Variation result;
  // Indices that go round a loop together agree on its counters, however many rounds each one makes.
  if (loops_.isLoopHeader(&block)) return result.iterates = true, result;
  SmallPtrSet<const BasicBlock *, 8> seen;
  for (const BasicBlock *from : predecessors(&block)) {
    for (const Loop *left = loops_.getLoopFor(from); left && !left->contains(&block); left = left->getParentLoop()) {
      if (!isa<PHINode>(block.front())) break;
      SmallVector<BasicBlock *> exits;
      left->getExitingBlocks(exits);
      for (const BasicBlock *exit : exits) result.add(of(exit->getTerminator()));
    }
    if (block.getSinglePredecessor()) break;
    const DomTreeNode *fork = dominators_[&block]->getIDom();
    for (const DomTreeNode *step = dominators_[from]; seen.insert(step->getBlock()).second; step = step->getIDom()) {
      result.add(of(step->getBlock()->getTerminator()));
      if (step == fork) break;
      if (!loops_.isLoopHeader(step->getBlock())) result.possibly |= of(step->getBlock()).possibly;
    }
  }
  return result;
}

Variation Variations::compute(const Instruction &instruction) const {
  Variation result;
  if (compares_two_objects(instruction)) return result;
  for (const Value *operand : instruction.operand_values())
    if (!isa<BasicBlock>(operand)) result.add(of(operand));
  if (isa<PHINode>(instruction)) result.add(of(instruction.getParent()));
  if (isa<LoadInst>(instruction)) result.add(at(instruction.getOperand(0)));
  if (folds(instruction) || isa<FPToSIInst, FPToUIInst>(instruction)) result.folded |= result.computed;

  const auto *call = dyn_cast<CallBase>(&instruction);
  if (call && !call->doesNotAccessMemory())
    for (const Value *argument : call->args())
      if (argument->getType()->isPointerTy()) result.add(at(argument));
  // A call that gives an address, as malloc, errno and thread-local variables do, may give each index its own.
  if (isa<AllocaInst>(instruction) || instruction.isAtomic() ||
      (call && (!call->doesNotAccessMemory() || call->getType()->isPointerTy())))
    result.possibly = every_dimension;
  if (const auto *address = dyn_cast<GetElementPtrInst>(&instruction))
    if (const auto *global = dyn_cast<GlobalValue>(getUnderlyingObject(address)); global && global->isThreadLocal())
      result.possibly = every_dimension;
  result.atomic = (result.atomic || instruction.isAtomic()) && !ends_retries(instruction);
  return result;
}

} // namespace oclcc::checks

#include "tune/tile/survey.hpp"

#include "tune/evolution.hpp"
#include "tune/vectorize/shapes.hpp"

namespace oclcc::tile {
namespace {

bool is_plain_call(const CallInst &call) {
  const Function *callee = call.getCalledFunction();
  if (!callee) return false;
  if (callee->isDeclaration()) return call.doesNotAccessMemory() || !math_name(call).empty();
  return call.doesNotAccessMemory() &&
         none_of(call.args(), [](Value *value) { return value->getType()->isPointerTy(); });
}

/// Whether all that the instruction does to memory shows in a load or a store.
bool is_plain(const Instruction &instruction) {
  if (const auto *call = dyn_cast<CallInst>(&instruction)) return is_plain_call(*call);
  if (const auto *store = dyn_cast<StoreInst>(&instruction);
      store && store->getValueOperand()->getType()->isPointerTy())
    return false;
  if (isa<LoadInst, StoreInst>(instruction)) return !instruction.isAtomic() && !instruction.isVolatile();
  // A pointer's number can lead to no memory, as long as no number becomes a pointer.
  return !instruction.mayReadOrWriteMemory() && !isa<IntToPtrInst>(instruction);
}

} // namespace

Survey::Survey(const Item &item) : function_(item.function()), loops_(DominatorTree(function_)) {
  if (!all_of(instructions(function_), is_plain) || is_irreducible(function_))
    throw Refusal{
        "it has atomics, stores a pointer or makes one of a number, or calls a large function that uses memory"};
  find_objects();
  for (unsigned dimension = 0; dimension < item.indices(); ++dimension) find_strides(item, dimension);
  for (auto &[instruction, access] : accesses_)
    std::fill(access.strides.begin() + item.indices(), access.strides.end(), 0);
  const PostDominatorTree tree(function_);
  for (BasicBlock &block : function_)
    if (const auto *branch = dyn_cast<BranchInst>(block.getTerminator());
        branch && branch->isConditional() && varies(branch->getCondition()))
      for (const BasicBlock *decided : blocks_decided_by(tree, &block)) parted_.insert(decided);
  find_places(item);
}

const Access *Survey::find(const Instruction *instruction) const {
  const auto *found = accesses_.find(const_cast<Instruction *>(instruction));
  return found == accesses_.end() ? nullptr : &found->second;
}

void Survey::find_objects() {
  SmallPtrSet<const Value *, 8> written;
  MapVector<Instruction *, SmallVector<const Value *, 2>> objects;
  for (Instruction &instruction : instructions(function_)) {
    const Value *pointer = getLoadStorePointerOperand(&instruction);
    if (!pointer) continue;
    auto &candidates = objects[&instruction];
    getUnderlyingObjects(pointer, candidates, nullptr, 0);
    for (const Value *&object : candidates)
      if (!isa<Argument, AllocaInst, GlobalVariable>(object)) object = nullptr;
    if (isa<StoreInst>(instruction)) written.insert(candidates.begin(), candidates.end());
  }
  for (const auto &[instruction, candidates] : objects) {
    Access &access = accesses_[instruction];
    access.object = candidates.front();
    access.size = function_.getDataLayout().getTypeStoreSize(getLoadStoreType(instruction));
    access.is_private = isa_and_present<AllocaInst>(access.object);
    access.is_constant = none_of(candidates, [&](const Value *object) {
      return written.contains(object) || isa_and_present<AllocaInst>(object);
    });
    access.is_in_buffer = !access.object || access.object->getType()->getPointerAddressSpace() == global_space;
    if (!access.is_constant && (!all_equal(candidates) || (!access.is_private && !access.is_in_buffer)))
      throw Refusal{"it chooses between buffers that it writes to, or changes a struct that it was given"};
  }
}

void Survey::find_strides(const Item &item, unsigned dimension) {
  using vectorize::Shape;
  DenseMap<const Value *, Shape> given{{item.part(dimension, Part::index), {Shape::strided, 1}}};
  for (const AllocaInst *memory : all_of_kind<AllocaInst>(function_)) given[memory] = {Shape::varying};
  const vectorize::Shapes shapes(function_, given);
  varying_[dimension].insert(item.part(dimension, Part::index));
  for (const Instruction &instruction : instructions(function_))
    if (!shapes[&instruction].is_uniform()) varying_[dimension].insert(&instruction);
  for (auto &[instruction, access] : accesses_)
    if (const Shape shape = shapes[getLoadStorePointerOperand(instruction)]; shape.kind != Shape::varying)
      access.strides[dimension] = shape.stride;
}

void Survey::find_places(const Item &item) {
  Evolution evolution(function_);
  ScalarEvolution &scalars = evolution.scalars;
  for (const Loop *loop : evolution.loops.getLoopsInPreorder())
    if (const auto *most = dyn_cast<SCEVConstant>(scalars.getConstantMaxBackedgeTakenCount(loop));
        most && most->getAPInt().ult(INT32_MAX))
      bounded_.insert(loop->getHeader());
  SmallVector<const SCEV *> families;
  for (auto &[instruction, access] : accesses_) {
    const SCEV *address = scalars.getSCEV(getLoadStorePointerOperand(instruction));
    for (unsigned &family = access.place.family;; ++family) {
      if (family == families.size()) families.push_back(address);
      const auto offset = address->getType() == families[family]->getType()
                              ? Evolution::constant(scalars.getMinusSCEV(address, families[family]))
                              : std::nullopt;
      access.place.offset = offset.value_or(0);
      if (offset) break;
    }
    if (const auto *moving = dyn_cast<SCEVAddRecExpr>(address);
        moving && moving->getLoop() == evolution.loops.getLoopFor(instruction->getParent()))
      access.step = Evolution::constant(moving->getStepRecurrence(scalars));
    const Loop *loop = evolution.loops.getLoopFor(instruction->getParent());
    // A loop that moves through a buffer in every round ends before that does.
    if (isa_and_present<Argument>(access.object) && access.step.value_or(0) != 0 &&
        evolution.dominators.dominates(instruction->getParent(), loop->getLoopLatch()))
      bounded_.insert(loop->getHeader());
    access.is_regular =
        loop &&
        !is_computed_from(
            getLoadStorePointerOperand(instruction),
            [&](const Value *source) { return isa<LoadInst>(source) && loop->contains(cast<LoadInst>(source)); },
            false) &&
        !scalars.isLoopInvariant(address, loop);
    for (unsigned dimension = 0; dimension < item.indices(); ++dimension) {
      if (!access.strides[dimension]) continue;
      const SCEV *index = scalars.getSCEV(item.part(dimension, Part::index));
      const SCEV *rest = scalars.getAddExpr(
          address, scalars.getMulExpr(index, scalars.getConstant(index->getType(), -*access.strides[dimension], true)));
      access.is_exact[dimension] = !SCEVExprContains(rest, [&, dimension](const SCEV *part) {
        return isa<SCEVUnknown>(part) && varies(cast<SCEVUnknown>(part)->getValue(), dimension);
      });
    }
  }
}

SmallVector<Instruction *> Survey::guarded() const {
  SmallVector<Instruction *> found;
  for (const auto &[instruction, access] : accesses_)
    if (!access.is_constant && !access.is_private) found.push_back(instruction);
  return found;
}

BasicBlock *join_of(const PostDominatorTree &tree, BasicBlock *block) { return tree[block]->getIDom()->getBlock(); }

SetVector<BasicBlock *> blocks_decided_by(const PostDominatorTree &tree, BasicBlock *block) {
  const BasicBlock *join = join_of(tree, block);
  SetVector<BasicBlock *> found;
  for (SmallVector<BasicBlock *> open(successors(block)); !open.empty();)
    if (BasicBlock *next = open.pop_back_val(); next != join && found.insert(next))
      append_range(open, successors(next));
  return found;
}

bool tolerates_garbage(ArrayRef<Instruction *> sources) {
  SetVector<const Value *> reached(sources.begin(), sources.end());
  for (size_t next = 0; next < reached.size(); ++next)
    for (const User *user : reached[next]->users()) {
      const auto &step = cast<Instruction>(*user);
      const Function *callee = callee_of(step);
      if (step.isTerminator() || step.isIntDivRem() || step.getType()->isPointerTy() ||
          (callee && !callee->isDeclaration()))
        return false;
      if (const auto *store = dyn_cast<StoreInst>(&step)) {
        // Private memory passes it on to whatever is loaded from there.
        const Value *object = getUnderlyingObject(store->getPointerOperand(), 0);
        if (isa<Argument, GlobalVariable>(object)) continue;
        for (const Instruction &other : instructions(*step.getFunction()))
          if (isa<LoadInst>(other) && !isa<Argument, GlobalVariable>(getUnderlyingObject(other.getOperand(0), 0)))
            reached.insert(&other);
      } else {
        reached.insert(user);
      }
    }
  return true;
}

void guard_accesses(ArrayRef<Instruction *> accesses, Value *live) {
  for (Instruction *access : accesses) {
    BasicBlock *before = access->getParent();
    Instruction *then = SplitBlockAndInsertIfThen(live, access->getIterator(), false);
    BasicBlock *after = access->getParent();
    access->moveBefore(*then->getParent(), then->getIterator());
    if (isa<StoreInst>(access)) continue;
    PHINode *value = IRBuilder<>(after, after->begin()).CreatePHI(access->getType(), 2);
    access->replaceAllUsesWith(value);
    value->addIncoming(access, access->getParent());
    value->addIncoming(Constant::getNullValue(access->getType()), before);
  }
}

} // namespace oclcc::tile

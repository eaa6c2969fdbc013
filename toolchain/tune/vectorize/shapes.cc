#include "tune/vectorize/shapes.hpp"

#include "tune/vectorize/addresses.hpp"

#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/PatternMatch.h>

namespace oclcc::vectorize {
namespace {

using namespace PatternMatch;

constexpr Shape uniform{Shape::strided, 0}, varying{Shape::varying, 0};

Shape make(Shape::Kind kind, std::uint64_t stride, Type *type) {
  const unsigned bits = type->isPointerTy() ? 64 : type->isIntegerTy() ? type->getIntegerBitWidth() : 0;
  if (kind == Shape::varying || bits < 8 || bits > 64) return varying;
  const std::int64_t wrapped = SignExtend64(stride, bits);
  return kind == Shape::likely && wrapped == 0 ? varying : Shape{kind, wrapped};
}

/// What covers both, if all lanes take the same one.
Shape either(Shape a, Shape b) {
  if (a.kind == Shape::unknown || b.kind == Shape::unknown) return a.kind == Shape::unknown ? b : a;
  return a.stride == b.stride ? Shape{std::max(a.kind, b.kind), a.stride} : varying;
}

/// Each lane takes one or the other, as where an index is clamped or wraps around.
Shape mixed(Shape a, Shape b, Type *type) {
  const Shape both = a.is_uniform() ? b : b.is_uniform() ? a : either(a, b);
  return make(std::max(both.kind, Shape::likely), both.stride, type);
}

} // namespace

Shapes::Shapes(Function &function, DenseMap<const Value *, Shape> given)
    : schedule_(function), shapes_(std::move(given)) {
  find_early_values();
  for (bool changed = true; changed;) {
    changed = false;
    for (BasicBlock *block : schedule_.blocks()) {
      for (Instruction &instruction : *block) {
        const Shape old = (*this)[&instruction];
        const Shape now = either(old, compute(instruction));
        shapes_[&instruction] = now;
        changed |= !(now == old);
      }
      const auto *branch = dyn_cast<BranchInst>(block->getTerminator());
      if (branch && branch->isConditional() && !(*this)[branch->getCondition()].is_uniform() &&
          branch->getSuccessor(0) != branch->getSuccessor(1) && none_of(successors(block), is_dead_end) &&
          parting_.insert(block).second) {
        note_parting(block);
        changed = true;
      }
    }
  }
}

Shape Shapes::operator[](const Value *value) const {
  const auto found = shapes_.find(value);
  return found != shapes_.end() ? found->second : isa<Instruction>(value) ? Shape{} : uniform;
}

void Shapes::find_early_values() {
  bool untouched = true;
  for (BasicBlock *block : schedule_.blocks()) {
    for (Instruction &instruction : *block) {
      untouched &= !instruction.mayHaveSideEffects();
      const bool movable = instruction.mayReadOrWriteMemory() ? untouched && isa<LoadInst>(instruction)
                                                              : isSafeToSpeculativelyExecute(&instruction);
      if (movable &&
          all_of(instruction.operands(), [&](Value *v) { return !isa<Instruction>(v) || early_.contains(v); }))
        early_.insert(&instruction);
    }
    untouched = false;
  }
}

/// Labels each block after the branch with the way that leads to it. Where two labels meet, lanes do.
void Shapes::note_parting(BasicBlock *branch) {
  DenseMap<const BasicBlock *, const BasicBlock *> labels;
  const Loop *open = schedule_.loops().getLoopFor(branch), *left = nullptr;
  const auto label_of = [&](const BasicBlock *from, const BasicBlock *to) {
    return from == branch || (left && left->contains(from) && !left->contains(to)) ? to : labels.lookup(from);
  };
  for (BasicBlock *block : schedule_.blocks().drop_front(schedule_.position(branch))) {
    SmallPtrSet<const BasicBlock *, 4> seen;
    if (block != branch && !is_dead_end(block))
      for (BasicBlock *from : predecessors(block))
        if (const BasicBlock *label = label_of(from, block);
            label && schedule_.position(from) < schedule_.position(block))
          seen.insert(label);
    if (seen.size() > 1) joins_.insert(block);
    if (!seen.empty()) labels[block] = seen.size() > 1 ? block : *seen.begin();
    if (!open || block != open->getLoopLatch()) continue;

    SmallVector<Loop::Edge> exits;
    open->getExitEdges(exits);
    erase_if(exits, [](const Loop::Edge &edge) { return is_dead_end(edge.second); });
    const BasicBlock *again = label_of(block, open->getHeader());
    if (all_of(exits, [&](const Loop::Edge &edge) {
          const BasicBlock *label = label_of(edge.first, edge.second);
          return !label || label == again;
        }))
      return;
    parting_loops_.insert(open);
    for (const Loop::Edge &edge : exits) joins_.insert(edge.second);
    left = open;
    open = open->getParentLoop();
  }
}

Shape Shapes::compute(Instruction &instruction) const {
  if (auto *phi = dyn_cast<PHINode>(&instruction)) return of_phi(*phi);
  if (isa<AllocaInst, FenceInst>(instruction) || instruction.isTerminator()) return uniform;
  const bool same_inputs = all_of(instruction.operands(), [&](Value *v) { return (*this)[v].is_uniform(); });
  if (auto *store = dyn_cast<StoreInst>(&instruction)) return same_inputs && store->isSimple() ? uniform : varying;
  if (instruction.mayHaveSideEffects() || instruction.isAtomic()) return varying;
  if (same_inputs) return uniform;
  if (auto *address = dyn_cast<GetElementPtrInst>(&instruction)) return of_address(*address);
  if (auto *select = dyn_cast<SelectInst>(&instruction)) {
    const Shape a = (*this)[select->getTrueValue()], b = (*this)[select->getFalseValue()];
    return (*this)[select->getCondition()].is_uniform() ? either(a, b) : mixed(a, b, select->getType());
  }
  if (auto *bound = dyn_cast<MinMaxIntrinsic>(&instruction))
    return mixed((*this)[bound->getLHS()], (*this)[bound->getRHS()], bound->getType());
  return isa<BinaryOperator, CastInst, FreezeInst>(instruction) ? of_arithmetic(instruction) : varying;
}

Shape Shapes::of_phi(PHINode &phi) const {
  const bool is_join = joins_.contains(phi.getParent());
  Shape shape;
  for (Value *value : phi.incoming_values())
    shape = is_join && shape.kind != Shape::unknown ? mixed(shape, (*this)[value], phi.getType())
                                                    : either(shape, (*this)[value]);
  return is_join ? mixed(shape, shape, phi.getType()) : shape;
}

Shape Shapes::of_address(GetElementPtrInst &address) const {
  Shape::Kind kind = (*this)[address.getPointerOperand()].kind;
  std::uint64_t stride = (*this)[address.getPointerOperand()].stride;
  for (auto step = gep_type_begin(address); step != gep_type_end(address); ++step) {
    const Shape index = (*this)[step.getOperand()];
    if (index.is_uniform()) continue;
    kind = std::max({kind, index.kind, step.getOperand()->getType()->isIntegerTy(64) ? Shape::strided : Shape::likely});
    stride += index.stride * step.getSequentialElementStride(address.getDataLayout()).getFixedValue();
  }
  return make(kind, stride, address.getType());
}

Shape Shapes::of_arithmetic(Instruction &instruction) const {
  Value *last = instruction.getOperand(instruction.getNumOperands() - 1);
  const Shape a = (*this)[instruction.getOperand(0)], b = (*this)[last];
  const Shape::Kind kind = std::max(a.kind, b.kind);
  Type *type = instruction.getType();
  if (kind == Shape::varying || !type->isIntOrPtrTy() || type->getScalarSizeInBits() > 64) return varying;
  const std::uint64_t left = a.stride, right = b.stride;
  const unsigned bits = instruction.getOperand(0)->getType()->getScalarSizeInBits();
  const APInt *constant = nullptr;
  const bool by_constant = match(last, m_APInt(constant));
  const bool by_bits = by_constant && constant->ult(bits);
  switch (instruction.getOpcode()) {
  case Instruction::Or:
    if (!cast<PossiblyDisjointInst>(instruction).isDisjoint()) return varying;
    [[fallthrough]];
  case Instruction::Add: return make(kind, left + right, type);
  case Instruction::Sub: return make(kind, left - right, type);
  case Instruction::Xor: return by_constant && constant->isAllOnes() ? make(kind, -left, type) : varying;
  case Instruction::Mul: return by_constant ? make(kind, left * constant->getZExtValue(), type) : varying;
  case Instruction::Shl: return by_bits ? make(kind, left << constant->getZExtValue(), type) : varying;
  case Instruction::IntToPtr: return bits == 64 ? a : varying;
  case Instruction::PtrToInt:
  case Instruction::Trunc:
  case Instruction::Freeze: return make(kind, left, type);
  case Instruction::SExt:
  case Instruction::ZExt: return of_extension(instruction, bits, 0, 0);
  case Instruction::AShr:
  case Instruction::LShr:
    return by_bits ? of_extension(instruction, bits, constant->getZExtValue(), constant->getZExtValue()) : varying;
  case Instruction::And:
    if (by_constant && constant->isShiftedMask())
      return of_extension(instruction, constant->getActiveBits(), constant->countr_zero(), 0);
    return !by_constant && (a.is_uniform() || b.is_uniform()) ? mixed(a, b, type) : varying;
  case Instruction::SRem:
  case Instruction::URem:
    return b.is_uniform() && !(by_constant && constant->ult(4 * usual_lanes)) ? mixed(a, b, type) : varying;
  default: return varying;
  }
}

/// An instruction that keeps its operand's bits from `low_bits` up to `bits`, and moves them right by `shift`.
Shape Shapes::of_extension(Instruction &instruction, unsigned bits, unsigned low_bits, unsigned shift) const {
  const Shape operand = (*this)[instruction.getOperand(0)];
  const std::uint64_t step = operand.stride < 0 ? -static_cast<std::uint64_t>(operand.stride) : operand.stride;
  if (step == 0 || countr_zero(step) < static_cast<int>(low_bits) || step > maxUIntN(bits) / (4 * usual_lanes))
    return varying;
  const bool wraps_rarely = step <= maxUIntN(bits) >> 20;
  const bool guarded = operand.is_strided() && wraps_rarely && early_.contains(&instruction);
  return make(guarded ? Shape::strided : Shape::likely, operand.stride >> shift, instruction.getType());
}

bool Shapes::may_wrap(const Instruction &instruction) const {
  const bool cuts = isa<SExtInst, ZExtInst>(instruction) || match(&instruction, m_Shr(m_Value(), m_ConstantInt())) ||
                    match(&instruction, m_And(m_Value(), m_ConstantInt()));
  return cuts && !(*this)[instruction.getOperand(0)].is_uniform();
}

DenseMap<const Value *, Shape> varying_with(Function &item, unsigned index) {
  DenseMap<const Value *, Shape> given{{item.getArg(index), {Shape::strided, 1}}};
  for (AllocaInst *array : all_of_kind<AllocaInst>(item)) given[array] = varying;
  return given;
}

bool is_scattered(const Shapes &shapes, const Instruction &access) {
  const Shape shape = shapes[getLoadStorePointerOperand(&access)];
  return shape.kind == Shape::varying || (shape.stride != 0 && std::abs(shape.stride) != access_size(access));
}

bool is_shuffled(const Shapes &shapes, const Instruction &access) {
  const Shape shape = shapes[getLoadStorePointerOperand(&access)];
  const std::int64_t size = access_size(access);
  return isa<LoadInst>(access) && shape.is_strided() && shape.stride % size == 0 && shape.stride > size &&
         shape.stride <= 4 * size;
}

} // namespace oclcc::vectorize

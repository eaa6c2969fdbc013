#include "tune/vectorize/addresses.hpp"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace oclcc::vectorize {
Address::Address(const Instruction &access) : size(access_size(access)) {
  const Value *pointer = getLoadStorePointerOperand(&access);
  add(pointer, 1, 0);
  SmallVector<const Value *> objects;
  getUnderlyingObjects(pointer, objects, nullptr, 0);
  if (objects.size() != 1) return;
  is_in_argument = isa<Argument>(objects[0]);
  if (isIdentifiedObject(objects[0])) object = objects[0];
}

void Address::add(const Value *value, std::uint64_t scale, unsigned depth) {
  using namespace PatternMatch;
  const APInt *constant = nullptr;
  if (match(value, m_APInt(constant)) && constant->getBitWidth() <= 64) {
    offset = static_cast<std::int64_t>(offset + scale * constant->getSExtValue());
    return;
  }
  const auto *step = depth < 12 ? dyn_cast<Instruction>(value) : nullptr;
  const auto part = [&](unsigned operand, std::uint64_t factor) {
    add(step->getOperand(operand), scale * factor, depth + 1);
  };
  OffsetTerms indices;
  APInt fixed(64, 0);
  if (const auto *address = dyn_cast_or_null<GetElementPtrInst>(step);
      address && address->collectOffset(address->getDataLayout(), 64, indices, fixed)) {
    offset = static_cast<std::int64_t>(offset + scale * fixed.getZExtValue());
    for (const auto &[index, factor] : indices) add(index, scale * factor.getZExtValue(), depth + 1);
    return part(0, 1);
  }
  if (step && value->getType()->isIntegerTy() && value->getType()->getIntegerBitWidth() <= 64) {
    if (isa<SExtInst>(step) || (isa<ZExtInst>(step) && step->hasNonNeg())) return part(0, 1);
    if (match(step, m_DisjointOr(m_Value(), m_Value()))) return part(0, 1), part(1, 1);
    if (isa<OverflowingBinaryOperator>(step) && (step->getType()->isIntegerTy(64) || step->hasNoSignedWrap())) {
      if (step->getOpcode() == Instruction::Add) return part(0, 1), part(1, 1);
      if (step->getOpcode() == Instruction::Sub) return part(0, 1), part(1, -1);
      if (match(step, m_Mul(m_Value(), m_APInt(constant)))) return part(0, constant->getSExtValue());
      if (match(step, m_Shl(m_Value(), m_APInt(constant))) && constant->ult(63))
        return part(0, std::uint64_t{1} << constant->getZExtValue());
    }
  }
  if ((terms[value] += scale) == 0) terms.erase(value);
}

bool Address::is_in_other_array(const Address &other) const {
  const auto is_apart = [](const Address &a, const Address &b) {
    const auto *table = dyn_cast_or_null<GlobalVariable>(a.object);
    return (table && table->isConstant()) ||
           (a.object && isIdentifiedFunctionLocal(a.object) && b.is_in_argument && a.object != b.object);
  };
  return (object && other.object && object != other.object) || is_apart(*this, other) || is_apart(other, *this);
}

bool Address::may_overlap(const Address &other) const {
  if (is_in_other_array(other)) return false;
  return terms != other.terms || (offset < other.offset + other.size && other.offset < offset + size);
}

Loops::Loops(Function &function)
    : dominators(function), nest(dominators), known_functions_(Triple(function.getParent()->getTargetTriple())),
      library_(known_functions_), assumptions_(function),
      evolution_(function, library_, assumptions_, dominators, nest) {}

bool Loops::is_counted(const Loop &loop) {
  if (!loop.isLoopSimplifyForm() || loop.getExitingBlock() != loop.getLoopLatch() ||
      !isa<BranchInst>(loop.getLoopLatch()->getTerminator()))
    return false;
  const SCEV *repeats = evolution_.getBackedgeTakenCount(&loop);
  return !isa<SCEVCouldNotCompute>(repeats) && repeats->getType()->getScalarSizeInBits() <= 64 &&
         can_emit_at(repeats, loop.getLoopPreheader()->getTerminator());
}

Value *Loops::emit_rounds(const Loop &loop) {
  Type *type = Type::getInt64Ty(loop.getHeader()->getContext());
  const SCEV *repeats = evolution_.getNoopOrZeroExtend(evolution_.getBackedgeTakenCount(&loop), type);
  return emit(loop, evolution_.getAddExpr(repeats, evolution_.getOne(type)));
}

const SCEV *Loops::step(const Loop &loop, Value *value) {
  if (!evolution_.isSCEVable(value->getType())) return nullptr;
  const SCEV *expression = evolution_.getSCEV(value);
  while (!evolution_.isLoopInvariant(expression, &loop)) {
    const auto *sequence = dyn_cast<SCEVAddRecExpr>(expression);
    if (!sequence || !sequence->isAffine() || !evolution_.isLoopInvariant(sequence->getOperand(1), &loop))
      return nullptr;
    if (sequence->getLoop() == &loop) return sequence->getOperand(1);
    // Where an inner loop has ended depends on more than where it started.
    if (!sequence->getLoop()->contains(cast<Instruction>(value))) return nullptr;
    expression = sequence->getStart();
  }
  return evolution_.getZero(Type::getInt64Ty(value->getContext()));
}

std::optional<std::int64_t> Loops::constant_step(const Loop &loop, Value *value) {
  const auto *constant = dyn_cast_or_null<SCEVConstant>(step(loop, value));
  return constant ? constant->getAPInt().trySExtValue() : std::nullopt;
}

const SCEVAddRecExpr *Loops::induction(const Loop &loop, Value *value) {
  if (!value->getType()->isIntOrPtrTy()) return nullptr;
  const auto *sequence = dyn_cast<SCEVAddRecExpr>(evolution_.getSCEV(value));
  const bool suits = sequence && sequence->getLoop() == &loop && sequence->isAffine() &&
                     all_of(sequence->operands(),
                            [&](const SCEV *s) { return can_emit_at(s, loop.getLoopPreheader()->getTerminator()); });
  return suits ? sequence : nullptr;
}

Value *Loops::emit(const Loop &loop, const SCEV *expression) {
  return emit_at(expression, loop.getLoopPreheader()->getTerminator());
}

bool Loops::can_emit_at(const SCEV *expression, Instruction *place) {
  return make_expander(evolution_).isSafeToExpandAt(expression, place);
}

Value *Loops::emit_at(const SCEV *expression, Instruction *place) {
  return make_expander(evolution_).expandCodeFor(expression, expression->getType(), place);
}

bool Loops::keeps_rounds_apart(const Loop &loop, StoreInst &store, Instruction &other) {
  const Address a(store), b(other);
  if (a.is_in_other_array(b)) return true;
  const std::optional<std::int64_t> bytes = constant_step(loop, store.getPointerOperand());
  if (!bytes || a.terms != b.terms || !induction(loop, store.getPointerOperand())) return false;
  return std::max(a.offset + a.size, b.offset + b.size) - std::min(a.offset, b.offset) <= std::abs(*bytes);
}

std::optional<SmallVector<Instruction *>> plain_accesses(const Loop &loop) {
  SmallVector<Instruction *> accesses;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block) {
      if (isa<LoadInst, StoreInst>(instruction) && !instruction.isVolatile() && !instruction.isAtomic())
        accesses.push_back(&instruction);
      else if (instruction.mayReadFromMemory() || instruction.mayHaveSideEffects())
        return std::nullopt;
    }
  return accesses;
}

Value *emit_advance(IRBuilderBase &builder, Value *start, Value *step, Value *rounds) {
  Value *distance = builder.CreateMul(builder.CreateZExtOrTrunc(rounds, step->getType()), step);
  return start->getType()->isPointerTy() ? builder.CreatePtrAdd(start, distance) : builder.CreateAdd(start, distance);
}

} // namespace oclcc::vectorize

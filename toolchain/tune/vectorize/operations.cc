// The vector form of each instruction that is not an access, a phi or a branch.
#include "tune/vectorize/lanes.hpp"

namespace oclcc::vectorize {
namespace {

/// Whether the last argument of an intrinsic stays scalar in its vector form.
bool ends_with_scalar(Intrinsic::ID id) {
  return is_contained({Intrinsic::abs, Intrinsic::ctlz, Intrinsic::cttz, Intrinsic::is_fpclass}, id);
}

Value *widen_call(Lanes &lanes, CallInst &old) {
  if (is_block_move(old)) return widen_block_move(lanes, old), nullptr;
  if (is_requirement(old)) return widen_requirement(lanes, old), nullptr;
  if (old.getIntrinsicID() == Intrinsic::prefetch) return widen_prefetch(lanes, old), nullptr;
  if (!vector_math_name(old).empty()) return call_vector_math(lanes, old);
  if (!has_vector_form(old)) return lanes.lane_by_lane(old);
  const Intrinsic::ID id = old.getIntrinsicID();
  SmallVector<Value *> arguments;
  for (Use &use : old.args())
    arguments.push_back(ends_with_scalar(id) && use.getOperandNo() == 1 ? use.get() : lanes.vector(use));
  Type *result = old.getType()->isStructTy()
                     ? static_cast<Type *>(StructType::get(arguments[0]->getType(), lanes.mask->getType()))
                     : lanes.vector_type(old.getType());
  return lanes.CreateIntrinsic(result, id, arguments, isa<FPMathOperator>(old) ? &old : nullptr);
}

Value *widen_update(Lanes &lanes, AtomicRMWInst &old) {
  if (is_shared_update(old)) return lanes.lane_by_lane_unrolled(old);
  if (old.getOperation() != AtomicRMWInst::Add || !old.use_empty() || old.isVolatile() ||
      !lanes.shapes[old.getPointerOperand()].is_uniform())
    return lanes.lane_by_lane(old);
  Value *terms = lanes.vector(old.getValOperand());
  Value *sum = lanes.CreateAddReduce(lanes.CreateSelect(lanes.mask, terms, Constant::getNullValue(terms->getType())));
  return lanes.CreateAtomicRMW(AtomicRMWInst::Add, lanes.held(old.getPointerOperand()), sum, old.getAlign(),
                               old.getOrdering());
}

Value *widen_varying(Lanes &lanes, Instruction &old) {
  if (isa<LoadInst, StoreInst>(old)) return widen_access(lanes, old);
  if (auto *call = dyn_cast<CallInst>(&old)) return widen_call(lanes, *call);
  if (auto *update = dyn_cast<AtomicRMWInst>(&old)) return widen_update(lanes, *update);
  if (auto *part = dyn_cast<ExtractValueInst>(&old))
    return lanes.CreateExtractValue(lanes.held(part->getAggregateOperand()), part->getIndices());
  if (Value *result = widen_integer_operation(lanes, old)) return result;
  if (old.getOpcode() == Instruction::FRem ||
      !isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, FreezeInst, GetElementPtrInst>(old))
    return lanes.lane_by_lane(old);

  // These are the same instruction on vectors. Addresses, and the condition of a select, may keep uniform operands.
  Instruction *copy = old.clone();
  copy->dropUnknownNonDebugMetadata();
  copy->mutateType(lanes.vector_type(old.getType()));
  for (Use &use : copy->operands()) {
    const bool may_be_scalar = isa<GetElementPtrInst>(old) || (isa<SelectInst>(old) && use.getOperandNo() == 0);
    use = may_be_scalar && lanes.shapes[use].is_uniform() ? lanes.held(use) : lanes.vector(use);
  }
  return lanes.Insert(copy, old.getName());
}

} // namespace

bool has_vector_form(const CallInst &call) {
  using namespace Intrinsic;
  const ID id = call.getIntrinsicID();
  return ends_with_scalar(id) || isa<MinMaxIntrinsic, BinaryOpIntrinsic>(call) ||
         is_contained<ID>({bswap, bitreverse, ctpop, fshl, fshr, Intrinsic::sqrt, Intrinsic::fabs, Intrinsic::copysign,
                           Intrinsic::minnum, Intrinsic::maxnum, Intrinsic::floor, Intrinsic::ceil, Intrinsic::trunc,
                           Intrinsic::rint, Intrinsic::nearbyint, Intrinsic::round, Intrinsic::roundeven,
                           Intrinsic::fma, fmuladd},
                          id);
}

void widen_instruction(Lanes &lanes, Instruction &old) {
  lanes.SetCurrentDebugLocation(old.getDebugLoc());
  if (isa<AllocaInst>(old)) {
    BasicBlock &entry = old.getFunction()->getEntryBlock();
    return lanes.define(&old, IRBuilder<>(&entry, entry.begin()).Insert(old.clone(), old.getName()));
  }
  if (const Group *group = lanes.groups.of(old)) {
    if (group->leader == &old) widen_group(lanes, *group);
    return;
  }
  lanes.define(&old, lanes.shapes[&old].is_strided()
                         ? lanes.copy_for_first_lane(old, [&](Value *operand) { return lanes.held(operand); })
                         : widen_varying(lanes, old));
}

} // namespace oclcc::vectorize

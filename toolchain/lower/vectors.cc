// Removes arithmetic on vectors. Afterwards a vector is only built, taken apart, loaded, stored and passed on.
#include "lower/passes.hpp"
#include "support/target.hpp"

#include <llvm/Transforms/Utils/LoopUtils.h>

namespace oclcc {
namespace {

unsigned length_of(Type *type) { return type->isVectorTy() ? cast<FixedVectorType>(type)->getNumElements() : 1; }

Value *element_of(IRBuilderBase &builder, Value *value, unsigned position) {
  return value->getType()->isVectorTy() ? builder.CreateExtractElement(value, position) : value;
}

/// Builds each element of the result from the elements of the source that overlap it.
Value *regroup_bits(BitCastInst &cast) {
  IRBuilder<> builder(&cast);
  Type *from = cast.getSrcTy(), *to = cast.getDestTy();
  const unsigned from_bits = from->getScalarSizeInBits(), to_bits = to->getScalarSizeInBits();
  Value *result = PoisonValue::get(to);
  for (unsigned i = 0; i < length_of(to); ++i) {
    const unsigned low = i * to_bits;
    Value *bits = nullptr;
    for (unsigned k = low / from_bits; k * from_bits < low + to_bits; ++k) {
      Value *part = builder.CreateFreeze(element_of(builder, cast.getOperand(0), k));
      part = builder.CreateBitCast(part, builder.getIntNTy(from_bits));
      if (k * from_bits < low) part = builder.CreateLShr(part, low - k * from_bits);
      part = builder.CreateZExtOrTrunc(part, builder.getIntNTy(to_bits));
      if (k * from_bits > low) part = builder.CreateShl(part, k * from_bits - low);
      bits = bits ? builder.CreateOr(bits, part) : part;
    }
    bits = builder.CreateBitCast(bits, to->getScalarType());
    result = to->isVectorTy() ? builder.CreateInsertElement(result, bits, i) : bits;
  }
  return result;
}

Value *fold_elements(IntrinsicInst &call) {
  IRBuilder<> builder(&call);
  const Intrinsic::ID id = call.getIntrinsicID();
  const unsigned opcode = getArithmeticReductionInstruction(id);
  Value *vector = call.getArgOperand(call.arg_size() - 1);
  Value *result = call.arg_size() == 2 ? call.getArgOperand(0) : nullptr;
  for (unsigned i = 0; i < length_of(vector->getType()); ++i) {
    Value *element = element_of(builder, vector, i);
    if (!result)
      result = element;
    else if (Instruction::isBinaryOp(opcode))
      result = builder.CreateBinOp(static_cast<Instruction::BinaryOps>(opcode), result, element);
    else
      result = builder.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(id), result, element);
  }
  return result;
}

} // namespace

void lower_vectors(Module &module) {
  bool any = false;
  for (Instruction *instruction : all_of_kind(module)) {
    const auto is_vector = [](const Value *value) { return value->getType()->isVectorTy(); };
    if (!is_vector(instruction) && none_of(instruction->operand_values(), is_vector)) continue;
    any = true;
    if (auto *cast = dyn_cast<BitCastInst>(instruction))
      replace(cast, regroup_bits(*cast));
    else if (auto *call = dyn_cast<IntrinsicInst>(instruction);
             call && call->getCalledFunction()->getName().starts_with("llvm.vector.reduce."))
      replace(call, fold_elements(*call));
  }
  if (any) run_passes(module, "function(scalarizer,dce)");
}

} // namespace oclcc

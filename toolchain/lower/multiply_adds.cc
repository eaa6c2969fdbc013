// OpenCL C fuses only within one expression, and the printer writes one operation to a statement. So each pair that
// -ffp-contract=fast allows to fuse becomes one operation here. NVPTX too would miss a product that has two uses.
#include "lower/passes.hpp"

namespace oclcc {

void form_multiply_adds(Module &module) {
  for (BinaryOperator *sum : all_of_kind<BinaryOperator>(module)) {
    const bool subtracts = sum->getOpcode() == Instruction::FSub;
    if ((!subtracts && sum->getOpcode() != Instruction::FAdd) || !sum->hasAllowContract()) continue;
    for (const unsigned side : {0U, 1U}) {
      const auto *product = dyn_cast<BinaryOperator>(sum->getOperand(side));
      if (!product || product->getOpcode() != Instruction::FMul || !product->hasAllowContract()) continue;
      IRBuilder<> builder(sum);
      FastMathFlags order;
      order.setAllowReassoc(sum->hasAllowReassoc());
      builder.setFastMathFlags(order);
      Value *factor = product->getOperand(0), *addend = sum->getOperand(1 - side);
      Value *&negated = side == 0 ? addend : factor;
      if (subtracts) negated = builder.CreateFNeg(negated);
      replace(sum,
              builder.CreateIntrinsic(Intrinsic::fmuladd, {sum->getType()}, {factor, product->getOperand(1), addend}));
      break;
    }
  }
}

} // namespace oclcc

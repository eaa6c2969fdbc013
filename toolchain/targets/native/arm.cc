// What LLVM's code generator for Arm would get wrong.
#include "targets/native/native.hpp"

namespace oclcc::native {

void prepare_for_arm(Module &module) {
  for (Instruction *instruction : all_of_kind(module)) {
    // With types to go by, it moves a store past a load of plain bytes, where heap memory changes its type.
    instruction->setMetadata(LLVMContext::MD_tbaa, nullptr);
    // This would call __muloti4, which libgcc lacks.
    auto *product = dyn_cast<WithOverflowInst>(instruction);
    if (!product || product->getIntrinsicID() != Intrinsic::smul_with_overflow ||
        product->getLHS()->getType()->getScalarSizeInBits() <= 64)
      continue;
    IRBuilder<> builder(product);
    Type *narrow = product->getLHS()->getType(), *wide = narrow->getExtendedType();
    Value *whole =
        builder.CreateMul(builder.CreateSExt(product->getLHS(), wide), builder.CreateSExt(product->getRHS(), wide));
    Value *low = builder.CreateTrunc(whole, narrow);
    replace(product, builder.CreateInsertValue(builder.CreateInsertValue(PoisonValue::get(product->getType()), low, 0),
                                               builder.CreateICmpNE(builder.CreateSExt(low, wide), whole), 1));
  }
}

} // namespace oclcc::native

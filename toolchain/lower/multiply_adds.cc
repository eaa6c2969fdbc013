// OpenCL C fuses only within one expression, and the printer writes one operation to a statement. So each pair that
// -ffp-contract=fast allows to fuse becomes one operation here. LLVM's back ends would miss a product that has two
// uses.
#include "lower/passes.hpp"

namespace oclcc {
namespace {

bool may_fuse(const Value *value, std::initializer_list<unsigned> opcodes) {
  const auto *operation = dyn_cast<BinaryOperator>(value);
  return operation && is_contained(opcodes, operation->getOpcode()) && operation->hasAllowContract();
}
bool is_product(const Value *value) { return may_fuse(value, {Instruction::FMul}); }
bool is_sum(const Value *value) { return may_fuse(value, {Instruction::FAdd, Instruction::FSub}); }

/// `side` is the sum's operand that is a product.
void fuse(Instruction &sum, unsigned side) {
  IRBuilder<> builder(&sum);
  FastMathFlags order;
  order.setAllowReassoc(sum.hasAllowReassoc());
  builder.setFastMathFlags(order);
  const auto *product = cast<Instruction>(sum.getOperand(side));
  Value *factor = product->getOperand(0), *addend = sum.getOperand(1 - side);
  Value *&negated = side == 0 ? addend : factor;
  if (sum.getOpcode() == Instruction::FSub) negated = builder.CreateFNeg(negated);
  replace(&sum, builder.CreateIntrinsic(Intrinsic::fmuladd, {sum.getType()}, {factor, product->getOperand(1), addend}));
}

} // namespace

void form_multiply_adds(Module &module) {
  for (BinaryOperator *sum : all_of_kind<BinaryOperator>(module))
    if (is_sum(sum) && any_of(sum->operand_values(), is_product)) fuse(*sum, is_product(sum->getOperand(0)) ? 0 : 1);
}

void fuse_shared_products(Module &module) {
  SmallVector<BinaryOperator *> products = all_of_kind<BinaryOperator>(module);
  erase_if(products, [](const Value *value) { return !is_product(value) || !value->hasNUses(2); });
  for (BinaryOperator *product : products) {
    // A product that is computed before a loop should stay there.
    const auto is_near = [&](const User *user) {
      const BasicBlock *block = cast<Instruction>(user)->getParent();
      for (int step = 0; step < 2 && block && block != product->getParent(); ++step)
        block = block->getSinglePredecessor();
      return is_sum(user) && block == product->getParent();
    };
    if (product->hasOneUser() || !all_of(product->users(), is_near)) continue;
    while (!product->use_empty()) fuse(*product->user_back(), product->use_begin()->getOperandNo());
    product->eraseFromParent();
  }
}

} // namespace oclcc

// Constants as bytes, and constant expressions as instructions.
#include "lower/passes.hpp"

#include <llvm/Analysis/ConstantFolding.h>

namespace oclcc {
namespace {

std::optional<APInt> bits_of(Constant *constant) {
  if (const auto *integer = dyn_cast<ConstantInt>(constant)) return integer->getValue();
  if (const auto *real = dyn_cast<ConstantFP>(constant)) return real->getValueAPF().bitcastToAPInt();
  if (Operator::getOpcode(constant) != Instruction::IntToPtr) return std::nullopt;
  const auto bits = bits_of(cast<Constant>(constant->getOperand(0)));
  return bits ? std::optional(bits->zextOrTrunc(64)) : std::nullopt;
}

/// Instructions at the start of the entry block dominate every use, phis' too.
Value *expand(ConstantExpr &expression, Instruction *before, DenseMap<Constant *, Value *> &done) {
  if (Value *known = done.lookup(&expression)) return known;
  Instruction *instruction = expression.getAsInstruction();
  for (Use &operand : instruction->operands())
    if (auto *inner = dyn_cast<ConstantExpr>(operand)) operand.set(expand(*inner, before, done));
  instruction->insertBefore(*before->getParent(), before->getIterator());
  return done[&expression] = instruction;
}

} // namespace

void write_constant(const DataLayout &layout, Constant *constant, std::string &bytes, std::uint64_t offset,
                    function_ref<void(Constant *, std::uint64_t)> address) {
  if (constant->isNullValue() || isa<UndefValue>(constant)) return;
  if (isa<ConstantExpr>(constant)) constant = ConstantFoldConstant(constant, layout);
  if (const auto *data = dyn_cast<ConstantDataSequential>(constant)) {
    copy(data->getRawDataValues(), &bytes[offset]);
  } else if (isa<ConstantAggregate>(constant)) {
    auto *structure = dyn_cast<StructType>(constant->getType());
    for (const Use &part : constant->operands()) {
      const unsigned position = part.getOperandNo();
      const std::uint64_t inner = structure ? layout.getStructLayout(structure)->getElementOffset(position)
                                            : layout.getTypeAllocSize(part->getType()) * position;
      write_constant(layout, cast<Constant>(part), bytes, offset + inner, address);
    }
  } else if (const auto bits = bits_of(constant)) {
    std::memcpy(&bytes[offset], bits->getRawData(), layout.getTypeStoreSize(constant->getType()));
  } else if (!constant->isNullValue()) {
    address(constant, offset);
  }
}

void expand_constant_expressions(Module &module) {
  for (Function &function : module) {
    if (function.isDeclaration()) continue;
    DenseMap<Constant *, Value *> done;
    Instruction *start = &*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
    for (Instruction *instruction : all_of_kind(function))
      for (Use &operand : instruction->operands())
        if (auto *expression = dyn_cast<ConstantExpr>(operand)) operand.set(expand(*expression, start, done));
  }
}

} // namespace oclcc

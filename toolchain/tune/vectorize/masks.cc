// AVX2 and NEON have no mask registers, and LLVM packs a vector of i1 into bytes wherever it crosses from block to
// block, only to unpack it again. This holds masks as the comparisons make them and the blends take them: all ones or
// zeros per lane.
#include "support/host.hpp"
#include "tune/vectorize/steps.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/PatternMatch.h>

namespace oclcc::vectorize {
namespace {

using namespace PatternMatch;

constexpr const char *width_attribute = "oclkit-avx2-lanes";

class MaskWidener {
public:
  MaskWidener(Function &function, unsigned width)
      : function_(function), width_(width),
        mask_type_(FixedVectorType::get(Type::getInt1Ty(function.getContext()), width)) {
    // The lanes take the size that most of the blended values have.
    std::map<unsigned, unsigned> votes{{32, 0}};
    for (Instruction &instruction : instructions(function))
      if (isa<CmpInst, SelectInst>(instruction) && instruction.getOperand(1)->getType()->isVectorTy())
        if (const unsigned bits = instruction.getOperand(1)->getType()->getScalarSizeInBits();
            is_contained({8, 16, 32, 64}, bits))
          votes[bits] += instruction.getOperand(1)->getType()->isFPOrFPVectorTy() ? 4 : bits == 64 ? 1 : 2;
    type_ = mask_type_->getWithNewBitWidth(std::max_element(votes.begin(), votes.end(), less_second())->first);
  }

  void run() {
    SmallVector<Instruction *> masks;
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function_))
      for (Instruction &instruction : *block)
        if (instruction.getType() == mask_type_) masks.push_back(&instruction);
    SmallVector<Use *> uses;
    for (Instruction *mask : masks)
      for (Use &use : mask->uses())
        if (!is_logic(use.getUser()) &&
            (is_logic(mask) || cast<Instruction>(use.getUser())->getParent() != mask->getParent() ||
             isa<BitCastInst>(use.getUser())))
          uses.push_back(&use);
    for (Instruction *mask : masks) wide_[mask] = widen(*mask);
    for (Instruction *mask : masks)
      if (auto *phi = dyn_cast<PHINode>(mask))
        for (const auto &[value, block] : zip(phi->incoming_values(), phi->blocks()))
          cast<PHINode>(wide_[phi])->addIncoming(wide(value), block);
    for (Use *use : uses) narrow(*use);
    for (Instruction *mask : masks)
      if (is_logic(mask)) replace(mask, PoisonValue::get(mask_type_));
    for (BasicBlock *block : post_order(&function_))
      for (Instruction &instruction : make_early_inc_range(reverse(*block)))
        if (isInstructionTriviallyDead(&instruction)) instruction.eraseFromParent();
  }

private:
  bool is_logic(Value *value) const {
    return value->getType() == mask_type_ &&
           (isa<PHINode, SelectInst>(value) || match(value, m_BitwiseLogic(m_Value(), m_Value())));
  }

  Value *wide(Value *mask) {
    if (isa<Constant>(mask)) return IRBuilder<>(function_.getContext()).CreateSExt(mask, type_);
    return wide_.at(mask);
  }

  Value *widen(Instruction &mask) {
    IRBuilder<> builder(isa<PHINode>(mask) ? &mask : mask.getNextNode());
    if (isa<PHINode>(mask)) return builder.CreatePHI(type_, mask.getNumOperands());
    if (!is_logic(&mask)) return builder.CreateSExt(&mask, type_);
    if (auto *logic = dyn_cast<BinaryOperator>(&mask))
      return builder.CreateBinOp(logic->getOpcode(), wide(mask.getOperand(0)), wide(mask.getOperand(1)));
    Value *condition = mask.getOperand(0), *yes = wide(mask.getOperand(1)), *no = wide(mask.getOperand(2));
    if (condition->getType() != mask_type_) return builder.CreateSelect(condition, yes, no);
    if (match(no, m_Zero())) return builder.CreateAnd(wide(condition), yes);
    if (match(yes, m_AllOnes())) return builder.CreateOr(wide(condition), no);
    Value *chosen = builder.CreateAnd(wide(condition), yes);
    return builder.CreateOr(chosen, builder.CreateAnd(builder.CreateNot(wide(condition)), no));
  }

  void narrow(Use &use) {
    auto *user = cast<Instruction>(use.getUser());
    IRBuilder<> builder(user);
    Value *lanes = wide(use);
    use = builder.CreateIsNeg(lanes);
    if (!isa<BitCastInst>(user)) return;
    // "Any" and "all" fold the registers into one before they take its sign bits.
    for (User *reader : SmallVector<User *>(user->users())) {
      auto *test = dyn_cast<ICmpInst>(reader);
      if (!test || !test->isEquality() || !match(test->getOperand(1), m_CombineOr(m_Zero(), m_AllOnes()))) continue;
      const bool any = match(test->getOperand(1), m_Zero());
      builder.SetInsertPoint(test);
      Value *folded = lanes;
      unsigned count = width_;
      while (count * type_->getScalarSizeInBits() > 256) {
        count /= 2;
        Value *low = builder.CreateShuffleVector(folded, createSequentialMask(0, count, 0));
        Value *high = builder.CreateShuffleVector(folded, createSequentialMask(count, count, 0));
        folded = any ? builder.CreateOr(low, high) : builder.CreateAnd(low, high);
      }
      test->setOperand(0, builder.CreateBitCast(builder.CreateIsNeg(folded), builder.getIntNTy(count)));
      test->setOperand(1, builder.getInt(any ? APInt::getZero(count) : APInt::getAllOnes(count)));
    }
  }

  Function &function_;
  unsigned width_;
  Type *mask_type_, *type_;
  DenseMap<Value *, Value *> wide_;
};

} // namespace

void mark_caller(Function &function, const Gang &gang) {
  if (gang.isa != Isa::avx512) function.addFnAttr(width_attribute, std::to_string(gang.width));
}

void finish_gangs(Module &module) {
  for (Function &function : module) {
    const unsigned width = function.getFnAttributeAsParsedInteger(width_attribute);
    if (width == 0) continue;
    EliminateUnreachableBlocks(function);
    MaskWidener(function, width).run();
    if (!host().isX86()) continue;
    // Without this, LLVM turns a masked gather into a branch for each lane.
    function.addFnAttr("target-features",
                       (function.getFnAttribute("target-features").getValueAsString() + ",+fast-gather").str());
  }
}

} // namespace oclcc::vectorize

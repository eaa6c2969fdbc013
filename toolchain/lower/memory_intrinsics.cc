// Removes memcpy, memmove and memset. They become loads and stores as wide as the alignment allows, in place, where
// the pointers' address spaces can still be inferred.
#include "lower/passes.hpp"

#include <llvm/Support/KnownBits.h>

namespace oclcc {
namespace {

constexpr std::uint64_t max_unrolled_pieces = 16;

class CopyExpansion {
public:
  explicit CopyExpansion(MemIntrinsic &call)
      : call_(call), transfer_(dyn_cast<MemTransferInst>(&call)), builder_(&call) {
    align_ = std::min(Align(8), call.getDestAlign().valueOrOne());
    if (transfer_) align_ = std::min(align_, transfer_->getSourceAlign().valueOrOne());
  }

  void emit() {
    Value *length = builder_.CreateZExtOrTrunc(call_.getLength(), builder_.getInt64Ty());
    const auto *fixed = dyn_cast<ConstantInt>(length);
    if (fixed && fixed->getZExtValue() <= max_unrolled_pieces * align_.value())
      return emit_unrolled(fixed->getZExtValue());
    const unsigned shift =
        std::min(Log2(align_), computeKnownBits(length, call_.getDataLayout()).countMinTrailingZeros());
    Value *count = builder_.CreateLShr(length, shift);
    Value *backwards =
        isa<MemMoveInst>(call_) ? builder_.CreateICmpUGT(call_.getRawDest(), transfer_->getRawSource()) : nullptr;
    emit_loop(builder_, count, [&](Value *i) {
      if (backwards) i = builder_.CreateSelect(backwards, builder_.CreateAdd(count, builder_.CreateNot(i)), i);
      Value *offset = builder_.CreateShl(i, shift);
      store(load(offset, std::uint64_t{1} << shift), offset);
    });
  }

private:
  /// All loads come first, in case the blocks overlap.
  void emit_unrolled(std::uint64_t length) {
    SmallVector<std::pair<Value *, Value *>> pieces;
    for (std::uint64_t offset = 0, size = 0; offset < length; offset += size) {
      size = std::min(align_.value(), bit_floor(length - offset));
      pieces.emplace_back(load(builder_.getInt64(offset), size), builder_.getInt64(offset));
    }
    for (const auto &[value, offset] : pieces) store(value, offset);
  }

  Value *load(Value *offset, std::uint64_t size) {
    IntegerType *type = builder_.getIntNTy(size * 8);
    if (transfer_)
      return builder_.CreateAlignedLoad(type, builder_.CreateInBoundsPtrAdd(transfer_->getRawSource(), offset),
                                        Align(size), call_.isVolatile());
    return builder_.CreateMul(builder_.CreateZExt(cast<MemSetInst>(call_).getValue(), type),
                              builder_.getInt(APInt::getSplat(size * 8, APInt(8, 1))));
  }

  void store(Value *value, Value *offset) {
    builder_.CreateAlignedStore(value, builder_.CreateInBoundsPtrAdd(call_.getRawDest(), offset),
                                Align(value->getType()->getIntegerBitWidth() / 8), call_.isVolatile());
  }

  MemIntrinsic &call_;
  MemTransferInst *transfer_;
  IRBuilder<> builder_;
  Align align_;
};

} // namespace

void lower_memory_intrinsics(Module &module) {
  for (MemIntrinsic *call : all_of_kind<MemIntrinsic>(module)) {
    CopyExpansion(*call).emit();
    call->eraseFromParent();
  }
}

} // namespace oclcc

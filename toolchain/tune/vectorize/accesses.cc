// Loads and stores. An idle lane touches no memory but its own private copies.
#include "tune/vectorize/lanes.hpp"

namespace oclcc::vectorize {
namespace {

class Access {
public:
  Access(Lanes &lanes, Instruction &old)
      : lanes_(lanes), old_(old), pointer_(getLoadStorePointerOperand(&old)), element_(getLoadStoreType(&old)),
        type_(lanes.vector_type(element_)), size_(old.getDataLayout().getTypeStoreSize(element_)),
        align_(commonAlignment(getLoadStoreAlignment(&old), size_)), shape_(lanes.shapes[pointer_]) {}

  Value *widen() {
    if (old_.isVolatile() || old_.isAtomic() || !Machine::is_bytes(element_) || shape_.is_uniform())
      return lanes_.lane_by_lane(old_);
    if (auto *store = dyn_cast<StoreInst>(&old_)) stored_ = lanes_.vector(store->getValueOperand());
    if (shape_.kind == Shape::likely && shape_.stride == size_) return probably_consecutive();
    if (!shape_.is_strided()) return scattered();
    Value *first = lanes_.held(pointer_);
    if (shape_.stride == size_ && is_whole(old_)) return whole(first, stored_);
    if (shape_.stride == size_) return is_interleaved(old_) ? blended(first) : consecutive(first);
    return lanes_.choose(lanes_.all(lanes_.mask), [&] { return strided(first); }, [&] { return rare(); });
  }

private:
  Value *tagged(Instruction *access) const {
    access->copyMetadata(old_, {LLVMContext::MD_tbaa});
    return access;
  }

  Value *whole(Value *first, Value *stored) {
    if (stored) return tagged(lanes_.CreateAlignedStore(stored, first, align_));
    return tagged(lanes_.CreateAlignedLoad(type_, first, align_));
  }

  /// Unlike a masked access, this lets the optimiser keep the memory in registers.
  Value *blended(Value *first) {
    Value *held = whole(first, nullptr);
    return stored_ ? whole(first, lanes_.CreateSelect(lanes_.mask, stored_, held)) : held;
  }

  Value *consecutive(Value *first) {
    const auto masked = [&]() -> Value * {
      if (!lanes_.machine.masks(element_)) return lanes_.lane_by_lane(old_);
      if (stored_) return tagged(lanes_.CreateMaskedStore(stored_, first, align_, lanes_.mask));
      return tagged(lanes_.CreateMaskedLoad(type_, first, align_, lanes_.mask, Constant::getNullValue(type_)));
    };
    // AVX2's masked stores are slow on AMD's processors.
    if (lanes_.machine.isa == Isa::avx512 || (!stored_ && lanes_.machine.masks(element_))) return masked();
    return lanes_.choose(lanes_.all(lanes_.mask), [&] { return whole(first, stored_); }, masked);
  }

  /// Lane 0's value of something that is likely to be strided. It is, if `sure_` comes out true. The lanes are compared
  /// as early in the arithmetic as possible, where the numbers are narrow and several accesses share them.
  Value *guess(Value *old) {
    const Shape shape = lanes_.shapes[old];
    if (shape.is_strided()) return lanes_.held(old);
    if (Value *known = guesses_.lookup(old)) return known;
    auto &instruction = *cast<Instruction>(old);
    const auto operand = [&](Value *value) { return guess(value); };
    const auto *address = dyn_cast<GetElementPtrInst>(old);
    const bool may_wrap = lanes_.shapes.may_wrap(instruction);
    const bool linear =
        address ? all_of(address->indices(), [](Value *i) { return isa<Constant>(i) || i->getType()->isIntegerTy(64); })
                : is_contained<unsigned>({Instruction::Add, Instruction::Sub, Instruction::Or, Instruction::Mul,
                                          Instruction::Shl, Instruction::Trunc},
                                         instruction.getOpcode());
    Value *first = nullptr, *right = lanes_.getTrue();
    if (linear || may_wrap) {
      first = lanes_.copy_for_first_lane(instruction, operand);
      if (may_wrap) right = lanes_.keeps_stride(instruction, first, operand);
    } else {
      first = lanes_.CreateFreeze(lanes_.CreateExtractElement(lanes_.held(old), std::uint64_t{0}));
      right = lanes_.holds(lanes_.CreateICmpEQ(lanes_.held(old), lanes_.spread(first, shape.stride)));
    }
    sure_ = lanes_.CreateAnd(right, sure_);
    return guesses_[old] = first;
  }

  Value *probably_consecutive() {
    Value *first = guess(pointer_);
    return lanes_.choose(sure_, [&] { return consecutive(first); }, [&] { return rare(); });
  }

  /// Every lane runs, so the gaps between near elements lie in pages that are read anyway.
  Value *strided(Value *first) {
    const unsigned width = lanes_.machine.width;
    if (shape_.stride == -size_) {
      Value *last = lanes_.advance(first, lanes_.getInt64(width - 1), shape_.stride);
      return stored_ ? whole(last, lanes_.CreateVectorReverse(stored_))
                     : lanes_.CreateVectorReverse(whole(last, nullptr));
    }
    if (is_shuffled(lanes_.shapes, old_)) {
      const std::int64_t step = shape_.stride / size_;
      // Two halves that end on the first and the last element. They overlap, so that each fills whole registers.
      const unsigned half = width / 2 * step;
      Type *type = FixedVectorType::get(element_, half);
      Value *low = lanes_.CreateAlignedLoad(type, first, align_);
      Value *high =
          lanes_.CreateAlignedLoad(type, lanes_.advance(first, lanes_.getInt64(half - step + 1), size_), align_);
      SmallVector<int> picks;
      for (unsigned lane = 0; lane < width; ++lane) picks.push_back(lane * step + (lane < width / 2 ? 0 : step - 1));
      return lanes_.CreateShuffleVector(low, high, picks);
    }
    Value *loaded = PoisonValue::get(type_);
    const Align align = commonAlignment(align_, shape_.stride);
    for (unsigned lane = 0; lane < width; ++lane) {
      Value *address = lanes_.advance(first, lanes_.getInt64(lane), shape_.stride);
      if (stored_)
        tagged(lanes_.CreateAlignedStore(lanes_.CreateExtractElement(stored_, lane), address, align));
      else
        loaded = lanes_.CreateInsertElement(loaded, tagged(lanes_.CreateAlignedLoad(element_, address, align)), lane);
    }
    return stored_ ? nullptr : loaded;
  }

  bool has_instruction() const {
    return Machine::is_word(element_) && lanes_.machine.masks(element_) &&
           (!stored_ || lanes_.machine.isa == Isa::avx512);
  }

  /// The 64-bit part of an address, computed here so that the usual way holds no registers for it.
  Value *afresh(Value *old) {
    if (!isa<GetElementPtrInst, SExtInst, ZExtInst, AddOperator>(old) || lanes_.shapes[old].kind != Shape::likely ||
        old->getType()->isIntegerTy(32))
      return lanes_.vector(old);
    Instruction *copy = cast<Instruction>(old)->clone();
    copy->mutateType(lanes_.vector_type(old->getType()));
    for (Use &use : copy->operands())
      use = isa<GetElementPtrInst>(old) && lanes_.shapes[use].is_uniform() ? lanes_.held(use) : afresh(use);
    return lanes_.Insert(copy);
  }

  Value *gather_or_scatter() {
    Value *addresses = shape_.kind == Shape::likely ? afresh(pointer_) : lanes_.vector(pointer_);
    if (stored_) return tagged(lanes_.CreateMaskedScatter(stored_, addresses, align_, lanes_.mask));
    return tagged(lanes_.CreateMaskedGather(type_, addresses, align_, lanes_.mask, Constant::getNullValue(type_)));
  }

  Value *scattered() { return has_instruction() ? gather_or_scatter() : lanes_.lane_by_lane_unrolled(old_); }
  Value *rare() { return has_instruction() ? gather_or_scatter() : lanes_.lane_by_lane(old_); }

  Lanes &lanes_;
  Instruction &old_;
  Value *pointer_, *stored_ = nullptr;
  Type *element_, *type_;
  std::int64_t size_;
  Align align_;
  Shape shape_;
  DenseMap<Value *, Value *> guesses_;
  Value *sure_ = lanes_.getTrue();
};

} // namespace

Value *widen_access(Lanes &lanes, Instruction &access) {
  return isInstructionTriviallyDead(&access) ? nullptr : Access(lanes, access).widen();
}

} // namespace oclcc::vectorize

#include "tune/vectorize/lanes.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/MDBuilder.h>

namespace oclcc::vectorize {
namespace {

/// Vectors of odd integers are packed in memory, so their lanes have no addresses.
Type *addressable(Type *type) {
  return type->isIntegerTy() ? type->getWithNewBitWidth(PowerOf2Ceil(std::max(type->getIntegerBitWidth(), 8U))) : type;
}

} // namespace

void store_for_lanes(IRBuilderBase &builder, Value *vector, AllocaInst *memory) {
  // Intel's processors cannot forward a lane from the upper half of a 64-byte store, and wait for the cache instead.
  // The parts are volatile so that LLVM does not join them again.
  const auto *type = cast<FixedVectorType>(vector->getType());
  const unsigned size = memory->getDataLayout().getTypeStoreSize(type->getElementType());
  const unsigned part = std::min(type->getNumElements(), std::max(32 / size, 1U));
  for (unsigned first = 0; first < type->getNumElements(); first += part)
    builder.CreateAlignedStore(builder.CreateShuffleVector(vector, createSequentialMask(first, part, 0)),
                               byte_offset(builder, memory, first * size),
                               commonAlignment(memory->getAlign(), first * size), /*isVolatile=*/true);
}

Constant *Lanes::steps(Type *type, std::int64_t stride) const {
  SmallVector<Constant *, most_lanes> values;
  for (std::uint64_t lane = 0; lane < machine.width; ++lane)
    values.push_back(ConstantInt::get(type, APInt(64, lane * stride).sextOrTrunc(type->getIntegerBitWidth())));
  return ConstantVector::get(values);
}

Value *Lanes::held(Value *old) const { return isa<Instruction>(old) ? made_.at(old) : old; }

Value *Lanes::spread(Value *first, std::int64_t stride) {
  if (stride == 0) return splat(first);
  if (first->getType()->isPointerTy()) return CreatePtrAdd(first, steps(getInt64Ty(), stride));
  return CreateAdd(splat(first), steps(first->getType(), stride));
}

Value *Lanes::vector(Value *old) {
  return shapes[old].is_strided() ? spread(held(old), shapes[old].stride) : held(old);
}

Value *Lanes::copy_for_first_lane(Instruction &old, function_ref<Value *(Value *)> operand) {
  const SmallVector<Value *> operands = map_to_vector(old.operand_values(), operand);
  // Lane 0 may be idle, and what the flags promise holds only for lanes that run.
  const bool uniform = all_of(old.operands(), [&](Value *value) { return shapes[value].is_uniform(); });
  if (!uniform && old.getOpcode() == Instruction::Or) return CreateAdd(operands[0], operands[1]);
  Instruction *copy = old.clone();
  for (const auto &[position, value] : enumerate(operands)) copy->setOperand(position, value);
  if (!uniform) copy->dropPoisonGeneratingFlags();
  copy->setMetadata(LLVMContext::MD_alias_scope, nullptr);
  copy->setMetadata(LLVMContext::MD_noalias, nullptr);
  return Insert(copy, old.getName());
}

Value *Lanes::keeps_stride(Instruction &old, Value *at_first, function_ref<Value *(Value *)> first) {
  Value *last = getInt64(machine.width - 1);
  Value *at_last =
      copy_for_first_lane(old, [&](Value *operand) { return advance(first(operand), last, shapes[operand].stride); });
  return CreateFreeze(CreateICmpEQ(at_last, advance(at_first, last, shapes[&old].stride)));
}

Value *Lanes::advance(Value *base, Value *lane, std::int64_t stride) {
  if (stride == 0) return base;
  Value *distance = CreateMul(lane, getInt64(stride));
  return base->getType()->isPointerTy() ? CreatePtrAdd(base, distance)
                                        : CreateAdd(base, CreateTrunc(distance, base->getType()));
}

BasicBlock *Lanes::new_block(const Twine &name) {
  return BasicBlock::Create(getContext(), name, GetInsertBlock()->getParent());
}

Lanes::Results Lanes::choose_several(Value *condition, function_ref<Results()> usual, function_ref<Results()> rare) {
  const std::array ways{new_block("usual"), new_block("rare")};
  BasicBlock *after = new_block("chosen");
  CreateCondBr(condition, ways[0], ways[1], MDBuilder(getContext()).createBranchWeights(15, 1));
  Results results;
  for (BasicBlock *way : ways) {
    SetInsertPoint(way);
    for (const auto &[position, value] : enumerate(way == ways[0] ? usual() : rare())) {
      if (way == ways[0]) results.push_back(IRBuilder<>(after).CreatePHI(value->getType(), 2));
      cast<PHINode>(results[position])->addIncoming(value, GetInsertBlock());
    }
    CreateBr(after);
  }
  SetInsertPoint(after);
  return results;
}

Value *Lanes::choose(Value *condition, function_ref<Value *()> usual, function_ref<Value *()> rare) {
  const auto listed = [](Value *value) { return value && !value->getType()->isVoidTy() ? Results{value} : Results{}; };
  const Results results = choose_several(condition, [&] { return listed(usual()); }, [&] { return listed(rare()); });
  return results.empty() ? nullptr : results[0];
}

Value *Lanes::copy_for_lane(Instruction &old, Value *lane, function_ref<Value *(Value *)> element) {
  Instruction *copy = old.clone();
  copy->dropUnknownNonDebugMetadata({LLVMContext::MD_tbaa});
  for (Use &use : copy->operands()) {
    const Shape shape = shapes[use];
    if (shape.is_strided())
      use = advance(held(use), lane, shape.stride);
    else if (isa<GetElementPtrInst, SExtInst, ZExtInst>(use)) // a narrow index is cheaper to take out than an address
      use = copy_for_lane(*cast<Instruction>(use), lane, element);
    else
      use = element(use);
  }
  if (!is_shared_update(old)) return Insert(copy);
  Value *pointer = copy->getOperand(0), *term = copy->getOperand(1);
  copy->deleteValue();
  Value *sum = CreateLoad(term->getType(), pointer);
  CreateStore(term->getType()->isIntegerTy() ? CreateAdd(sum, term) : CreateFAdd(sum, term), pointer);
  return sum;
}

AllocaInst *Lanes::buffer_for(Type *type) {
  AllocaInst *buffer = allocate(*this, ArrayType::get(addressable(type), machine.width));
  buffer->setAlignment(Align(32));
  return buffer;
}

Value *Lanes::lane_by_lane(Instruction &old) {
  Type *type = old.getType();
  const ArrayRef<Type *> parts = old.use_empty()      ? ArrayRef<Type *>()
                                 : type->isStructTy() ? type->subtypes()
                                                      : ArrayRef(type);
  const SmallVector<AllocaInst *> results = map_to_vector(parts, [&](Type *part) { return buffer_for(part); });

  Value *running = CreateZExt(bits(mask), getInt64Ty());
  BasicBlock *loop = new_block("lane"), *after = new_block("lanes.done");
  Instruction *entering = CreateBr(loop);
  SetInsertPoint(loop);
  PHINode *left = CreatePHI(getInt64Ty(), 2);
  Value *lane = CreateBinaryIntrinsic(Intrinsic::cttz, left, getTrue());
  const auto slot = [&](AllocaInst *buffer) {
    return CreateInBoundsGEP(buffer->getAllocatedType()->getArrayElementType(), buffer, lane);
  };
  Value *value = copy_for_lane(old, lane, [&](Value *operand) {
    Type *stored = addressable(operand->getType());
    AllocaInst *buffer = buffer_for(stored);
    IRBuilder<> before(entering);
    store_for_lanes(before, before.CreateZExt(held(operand), vector_type(stored)), buffer);
    return CreateTrunc(CreateLoad(stored, slot(buffer)), operand->getType());
  });
  for (const auto &[position, buffer] : enumerate(results)) {
    Value *part = type->isStructTy() ? CreateExtractValue(value, position) : value;
    CreateStore(CreateZExt(part, addressable(part->getType())), slot(buffer));
  }
  Value *rest = CreateAnd(left, CreateSub(left, getInt64(1)));
  left->addIncoming(running, entering->getParent());
  left->addIncoming(rest, loop);
  CreateCondBr(CreateIsNotNull(rest), loop, after);

  SetInsertPoint(after);
  if (parts.empty()) return nullptr;
  Value *whole = PoisonValue::get(
      StructType::get(getContext(), map_to_vector(parts, [&](Type *part) -> Type * { return vector_type(part); })));
  for (const auto &[position, part, buffer] : enumerate(parts, results)) {
    Value *all = CreateTrunc(CreateAlignedLoad(vector_type(addressable(part)), buffer, Align(16)), vector_type(part));
    whole = type->isStructTy() ? CreateInsertValue(whole, all, position) : all;
  }
  return whole;
}

Value *Lanes::lane_by_lane_unrolled(Instruction &old) {
  const auto unrolled = [&] {
    Value *whole = old.use_empty() ? nullptr : PoisonValue::get(vector_type(old.getType()));
    DenseMap<Value *, AllocaInst *> buffers;
    for (unsigned lane = 0; lane < machine.width; ++lane) {
      Value *value = copy_for_lane(old, getInt64(lane), [&](Value *operand) -> Value * {
        if (!is_shared_update(old)) return CreateExtractElement(held(operand), lane);
        // On AMD's Zen 4, counting at addresses that come straight from a vector register is nine times slower.
        Type *stored = addressable(operand->getType());
        AllocaInst *&buffer = buffers[operand];
        if (!buffer) {
          buffer = buffer_for(stored);
          store_for_lanes(*this, CreateZExt(held(operand), vector_type(stored)), buffer);
        }
        Value *place = CreateConstInBoundsGEP1_32(stored, buffer, lane);
        return CreateTrunc(CreateLoad(stored, place, /*isVolatile=*/true), operand->getType());
      });
      if (whole) whole = CreateInsertElement(whole, value, lane);
    }
    return whole;
  };
  return choose(all(mask), unrolled, [&] { return lane_by_lane(old); });
}

} // namespace oclcc::vectorize

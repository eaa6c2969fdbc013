// Builds the code for all lanes, one scalar instruction at a time.
#pragma once

#include "tune/vectorize/groups.hpp"

namespace oclcc::vectorize {

/// At least one lane runs wherever this builds, so uniform code needs no mask. Idle lanes may hold poison.
class Lanes : public IRBuilder<> {
public:
  Lanes(LLVMContext &context, const Shapes &shapes, const Groups &groups, const Machine &machine)
      : IRBuilder<>(context), shapes(shapes), groups(groups), machine(machine) {}

  const Shapes &shapes;
  const Groups &groups;
  const Machine machine;
  Value *mask = nullptr; ///< the lanes that run

  VectorType *vector_type(Type *type) const { return FixedVectorType::get(type, machine.width); }
  /// 0, stride, 2 * stride...
  Constant *steps(Type *type, std::int64_t stride) const;

  /// Says what stands for a scalar value: lane 0's value if it is strided, else a vector, or a struct of them.
  void define(Value *old, Value *now) { made_[old] = now; }
  Value *held(Value *old) const;
  Value *vector(Value *old);
  Value *spread(Value *first, std::int64_t stride);
  Value *splat(Value *value) { return CreateVectorSplat(machine.width, value); }
  /// Lane 0's value of a strided instruction, from `operand`'s values.
  Value *copy_for_first_lane(Instruction &old, function_ref<Value *(Value *)> operand);
  /// Whether an extension keeps its stride up to the last lane. `first` gives lane 0's values.
  Value *keeps_stride(Instruction &old, Value *at_first, function_ref<Value *(Value *)> first);
  /// `base` + `lane` * `stride`, for an integer or a pointer.
  Value *advance(Value *base, Value *lane, std::int64_t stride);

  Value *bits(Value *lanes) { return CreateBitCast(lanes, getIntNTy(machine.width)); }
  Value *any(Value *lanes) { return CreateIsNotNull(bits(lanes)); }
  Value *all(Value *lanes) { return CreateICmpEQ(bits(lanes), Constant::getAllOnesValue(getIntNTy(machine.width))); }

  /// Whether a condition is true in every running lane.
  Value *holds(Value *condition) { return CreateNot(any(CreateLogicalAnd(mask, CreateNot(CreateFreeze(condition))))); }

  BasicBlock *new_block(const Twine &name);
  /// Branches, and joins the two results if there are any.
  Value *choose(Value *condition, function_ref<Value *()> usual, function_ref<Value *()> rare);
  using Results = SmallVector<Value *>;
  Results choose_several(Value *condition, function_ref<Results()> usual, function_ref<Results()> rare);

  /// Runs an instruction for each running lane in turn, in a loop.
  Value *lane_by_lane(Instruction &old);
  /// The same, but unrolled when every lane runs.
  Value *lane_by_lane_unrolled(Instruction &old);

private:
  Value *copy_for_lane(Instruction &old, Value *lane, function_ref<Value *(Value *)> element);
  AllocaInst *buffer_for(Type *type);

  DenseMap<Value *, Value *> made_;
};

void widen_instruction(Lanes &lanes, Instruction &old);
Value *widen_access(Lanes &lanes, Instruction &access);
void widen_group(Lanes &lanes, const Group &group);
void widen_block_move(Lanes &lanes, CallInst &old);
void widen_requirement(Lanes &lanes, CallInst &old);
void widen_prefetch(Lanes &lanes, CallInst &old);

/// Null if the plain vector instruction will do.
Value *widen_integer_operation(Lanes &lanes, Instruction &old);
/// Whether it divides consecutive numbers by the same one.
bool divides_index(const Instruction &instruction, const Shapes &shapes);
/// Whether it is a product of 32-bit numbers whose high half is wanted.
bool is_split_product(const Instruction &instruction);

/// Whether a call is to an intrinsic with a vector form that gives the same bits.
bool has_vector_form(const CallInst &call);

/// The name in libm of a call that libmvec has within OpenCL's bounds, or nothing.
std::string vector_math_name(const CallInst &call);
Value *call_vector_math(Lanes &lanes, CallInst &call);

/// For vectors of floats or doubles. Unlike a call, these leave the gang's other values in their registers.
Value *emit_exp(IRBuilderBase &builder, Value *x);
Value *emit_log(IRBuilderBase &builder, Value *x);

/// Stores a vector whose lanes are then loaded one by one.
void store_for_lanes(IRBuilderBase &builder, Value *vector, AllocaInst *memory);

} // namespace oclcc::vectorize

#include "offload/libomp.hpp"

namespace oclcc::offload {
namespace {

enum Schedule : std::uint8_t { in_chunks = 33, in_blocks = 34, teams_in_chunks = 91, teams_in_blocks = 92 };

/// Without its modifiers, which are the high bits.
unsigned schedule_of(const CallInst &call) {
  const auto *number = dyn_cast<ConstantInt>(call.getArgOperand(2));
  return number ? number->getZExtValue() % 256 : 0;
}

} // namespace

bool distributes(const CallInst &call) {
  return is_static_loop(call) && (schedule_of(call) == teams_in_chunks || schedule_of(call) == teams_in_blocks);
}

// A function's loops do not nest.
void make_schedules_static(Function &function) {
  IRBuilder<> builder(function.getContext());
  std::array<Value *, 5> state{}; // whether it has the highest iteration; first; last; stride; whether it is yet to run
  for (CallInst *call : all_of_kind<CallInst>(function)) {
    StringRef suffix = called_name(*call);
    const bool starts = suffix.consume_front("__kmpc_dispatch_init");
    if (!starts && !suffix.consume_front("__kmpc_dispatch_next")) continue;
    builder.SetInsertPoint(call);
    for (Value *&part : state)
      if (!part) part = allocate(builder, builder.getInt64Ty());
    Type *type = builder.getIntNTy(suffix.starts_with("_4") ? 32 : 64), *flag = builder.getInt32Ty();
    if (starts) {
      for (const unsigned part : {1, 2}) builder.CreateStore(call->getArgOperand(2 + part), state[part]);
      Value *one = ConstantInt::get(type, 1);
      call_named(builder, "__kmpc_for_static_init" + suffix, builder.getVoidTy(),
                 {call->getArgOperand(0), call->getArgOperand(1), builder.getInt32(in_blocks), state[0], state[1],
                  state[2], state[3], one, one})
          ->copyMetadata(*call);
      builder.CreateStore(builder.getInt32(1), state[4]);
      call->eraseFromParent();
      continue;
    }
    for (const unsigned part : {0, 1, 2, 3})
      builder.CreateStore(builder.CreateLoad(part == 0 ? flag : type, state[part]), call->getArgOperand(2 + part));
    Value *is_left = builder.CreateLoad(flag, state[4]);
    builder.CreateStore(builder.getInt32(0), state[4]);
    replace(call, is_left);
  }
}

LoopCall::LoopCall(CallInst &call)
    : IRBuilder<>(&call), call_(call), lowest_(CreateLoad(call.getArgOperand(7)->getType(), call.getArgOperand(4))),
      highest_(CreateLoad(lowest_->getType(), call.getArgOperand(5))) {}

Value *LoopCall::chunk() const {
  return schedule_of(call_) == in_chunks || schedule_of(call_) == teams_in_chunks ? call_.getArgOperand(8) : nullptr;
}

void LoopCall::give(Value *first, Value *last, Value *stride, Value *has_highest) {
  unsigned position = 3;
  for (Value *value : {CreateZExt(has_highest, getInt32Ty()), first, last, stride})
    CreateStore(value, call_.getArgOperand(position++));
  call_.eraseFromParent();
}

void LoopCall::give_all() {
  Value *one = ConstantInt::get(lowest_->getType(), 1);
  // For chunks of one iteration, clang's loop may take the stride as its step.
  if (chunk() == one) return give(lowest_, lowest_, one, getTrue());
  give(lowest_, highest_, CreateAdd(CreateSub(highest_, lowest_), one), getTrue());
}

void LoopCall::give_one(Value *iteration) {
  // A loop that takes chunks in turn ends when it passes the highest iteration, and any other at the end of its share.
  Value *one = ConstantInt::get(lowest_->getType(), 1);
  give(iteration, iteration, chunk() ? CreateAdd(CreateSub(highest_, iteration), one) : one,
       CreateICmpEQ(iteration, highest_));
}

void LoopCall::give_share(Value *member, Value *members) {
  Type *type = lowest_->getType(), *wide = getInt64Ty();
  const auto least = [&](Value *a, Value *b) { return CreateBinaryIntrinsic(Intrinsic::umin, a, b); };
  Value *one = getInt64(1), *first = nullptr, *size = nullptr, *has_highest = nullptr;
  Value *count = CreateZExt(CreateAdd(CreateSub(highest_, lowest_), ConstantInt::get(type, 1)), wide), *stride = count;
  member = CreateZExt(member, wide), members = CreateZExt(members, wide);
  if (Value *wanted = chunk()) {
    size = CreateBinaryIntrinsic(Intrinsic::smax, least(CreateIntCast(wanted, wide, true), count), one);
    first = least(CreateMul(member, size), count);
    stride = least(CreateMul(members, size), count);
    has_highest = CreateICmpEQ(member, CreateURem(CreateUDiv(CreateSub(count, one), size), members));
  } else {
    Value *share = CreateUDiv(count, members), *rest = CreateURem(count, members);
    size = CreateAdd(share, CreateZExt(CreateICmpULT(member, rest), wide));
    first = CreateAdd(CreateMul(member, share), least(member, rest));
    has_highest = CreateAnd(CreateIsNotNull(size), CreateICmpEQ(CreateAdd(first, size), count));
  }
  Value *start = CreateAdd(lowest_, CreateTrunc(first, type));
  give(start, CreateAdd(start, CreateTrunc(CreateSub(size, one), type)), CreateTrunc(stride, type), has_highest);
}

} // namespace oclcc::offload

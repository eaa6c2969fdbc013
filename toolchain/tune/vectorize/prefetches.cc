// A processor's own prefetcher stays within a page, so it cannot follow a loop that walks down a column.
#include "tune/vectorize/addresses.hpp"
#include "tune/vectorize/lanes.hpp"

namespace oclcc::vectorize {

SmallVector<Instruction *> column_accesses(const Shapes &shapes, Loops &loops, Function &body) {
  SmallVector<Instruction *> found;
  for (Instruction &access : instructions(body)) {
    const Loop *loop = loops.nest.getLoopFor(access.getParent());
    Value *pointer = getLoadStorePointerOperand(&access);
    if (loop && pointer && loop->getLoopPreheader() && !is_interleaved(access) && !is_whole(access) &&
        shapes[pointer] == Shape{Shape::strided, access_size(access)} && loops.induction(*loop, pointer) &&
        std::abs(loops.constant_step(*loop, pointer).value_or(INT32_MAX)) >= 1024)
      found.push_back(&access);
  }
  return found;
}

void prefetch_columns(Function &body, const DenseMap<const Value *, Shape> &given) {
  constexpr unsigned rounds_ahead = 3;
  if (!has_loops(body)) return;
  const Shapes shapes(body, given);
  Loops loops(body);
  for (Instruction *access : column_accesses(shapes, loops, body)) {
    const Loop &loop = *loops.nest.getLoopFor(access->getParent());
    Value *pointer = getLoadStorePointerOperand(access), *step = loops.emit(loop, loops.step(loop, pointer));
    IRBuilder<> builder(access);
    emit_prefetch(builder, emit_advance(builder, pointer, step, builder.getInt64(rounds_ahead)));
  }
}

void emit_prefetch(IRBuilderBase &builder, Value *address) {
  Value *for_reading = builder.getInt32(0), *into_all_caches = builder.getInt32(3), *of_data = builder.getInt32(1);
  builder.CreateIntrinsic(builder.getVoidTy(), Intrinsic::prefetch, {address, for_reading, into_all_caches, of_data});
}

void widen_prefetch(Lanes &lanes, CallInst &old) {
  const Shape shape = lanes.shapes[old.getArgOperand(0)];
  for (std::int64_t offset = 0; shape.is_strided() && offset < shape.stride * lanes.machine.width; offset += 64)
    emit_prefetch(lanes, lanes.CreatePtrAdd(lanes.held(old.getArgOperand(0)), lanes.getInt64(offset)));
}

} // namespace oclcc::vectorize

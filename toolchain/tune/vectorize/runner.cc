#include "tune/vectorize/steps.hpp"

#include <llvm/Analysis/VectorUtils.h>

namespace oclcc::vectorize {
namespace {

/// The lanes' copies of one struct, which have a row for each piece.
Value *start_rows(IRBuilderBase &builder, const Reduction &reduction, unsigned width) {
  Value *rows = allocate(builder, reduction.size() * width, Align(64), "lanes"), *identity = reduction.start(builder);
  for (const auto &[offset, type] : pieces_of(builder.getContext(), reduction.scalar)) {
    Value *value = builder.CreateLoad(type, byte_offset(builder, identity, offset));
    builder.CreateAlignedStore(builder.CreateVectorSplat(width, value), byte_offset(builder, rows, offset * width),
                               Align(1));
  }
  return rows;
}

/// It loads whole rows, which can then stay in registers until here.
void merge_rows(IRBuilderBase &builder, const Reduction &reduction, unsigned width, Value *total, Value *rows) {
  Value *own = reduction.allocate(builder, 1, "lane");
  emit_loop(builder, builder.getInt64(width), [&](Value *lane) {
    for (const auto &[offset, type] : pieces_of(builder.getContext(), reduction.scalar)) {
      Value *row = builder.CreateAlignedLoad(FixedVectorType::get(type, width),
                                             byte_offset(builder, rows, offset * width), Align(1));
      builder.CreateStore(builder.CreateExtractElement(row, lane), byte_offset(builder, own, offset));
    }
    reduction.merge_one(builder, total, own);
  });
}

} // namespace

Value *fold_lanes(IRBuilderBase &builder, Value *lanes, function_ref<Value *(Value *, Value *)> combine) {
  for (unsigned half = cast<FixedVectorType>(lanes->getType())->getNumElements() / 2; half != 0; half /= 2) {
    Value *low = builder.CreateShuffleVector(lanes, createSequentialMask(0, half, 0));
    lanes = combine(low, builder.CreateShuffleVector(lanes, createSequentialMask(half, half, 0)));
  }
  return builder.CreateExtractElement(lanes, std::uint64_t{0});
}

GangRunner::GangRunner(IRBuilderBase &builder, const Gang &gang, Function &item, ArrayRef<Reduction> reductions,
                       ArrayRef<Value *> arguments)
    : builder_(builder), gang_(gang), item_(item), reductions_(reductions) {
  mark_caller(*builder.GetInsertBlock()->getParent(), gang);
  for (const auto &[reduction, layout] : zip(reductions, gang.layouts)) {
    Value *&memory = accumulators_.emplace_back(arguments[reduction.position]);
    if (layout == Layout::shared) continue;
    if (layout == Layout::interleaved && !reduction.is_simple()) {
      memory = start_rows(builder, reduction, gang.width);
    } else if (layout == Layout::interleaved) {
      Constant *row =
          ConstantVector::getSplat(ElementCount::getFixed(gang.width), reduction.identity(*item.getParent()));
      memory = allocate(builder, ArrayType::get(row->getType(), reduction.count), "lanes");
      emit_loop(builder, builder.getInt64(reduction.count),
                [&](Value *i) { builder.CreateStore(row, builder.CreateInBoundsGEP(row->getType(), memory, i)); });
    } else {
      Reduction copies = reduction;
      copies.count *= gang.width;
      memory = copies.start(builder);
    }
  }
}

void GangRunner::run_gang(ArrayRef<Value *> arguments, Value *first, Value *count) {
  SmallVector<Value *> wide(arguments), scalar(arguments);
  wide[0] = first;
  for (const auto &[reduction, memory] : zip(reductions_, accumulators_)) wide[reduction.position] = memory;
  wide.append({builder_.getInt64(0), count});
  CallInst *ran = builder_.CreateCall(gang_.function, wide);
  ran->addFnAttr(Attribute::AlwaysInline);
  emit_if(builder_, builder_.CreateNot(ran), [&] {
    emit_loop(builder_, count, [&](Value *lane) {
      scalar[0] = builder_.CreateAdd(first, lane);
      CallInst *call = builder_.CreateCall(&item_, scalar);
      call->addFnAttr(Attribute::NoInline);
      call->addFnAttr(Attribute::Cold);
    });
  });
}

void GangRunner::run_row(ArrayRef<Value *> arguments, Value *begin, Value *end) {
  Value *width = builder_.getInt64(gang_.width);
  if (!gang_.is_small)
    return emit_loop(builder_, begin, end, width, [&](Value *first) {
      run_gang(arguments, first,
               builder_.CreateBinaryIntrinsic(Intrinsic::smin, builder_.CreateSub(end, first), width));
    });
  emit_if(builder_, builder_.CreateICmpSLT(begin, end), [&] {
    Value *rest = builder_.CreateURem(builder_.CreateSub(end, begin), width);
    Value *tail = builder_.CreateSub(end, rest);
    emit_loop(builder_, begin, tail, width, [&](Value *first) { run_gang(arguments, first, width); });
    emit_if(builder_, builder_.CreateIsNotNull(rest), [&] { run_gang(arguments, tail, rest); });
  });
}

void GangRunner::finish(ArrayRef<Value *> arguments) {
  for (size_t n = 0; n < reductions_.size(); ++n) {
    const Reduction &reduction = reductions_[n];
    Value *memory = accumulators_[n], *total = arguments[reduction.position];
    if (gang_.layouts[n] == Layout::blocks)
      emit_loop(builder_, builder_.getInt64(gang_.width), [&](Value *lane) {
        Value *start = builder_.CreateMul(lane, builder_.getInt64(reduction.count));
        reduction.merge(builder_, total, reduction.element(builder_, memory, start));
      });
    if (gang_.layouts[n] != Layout::interleaved) continue;
    if (!reduction.is_simple()) {
      merge_rows(builder_, reduction, gang_.width, total, memory);
      continue;
    }
    Type *number = reduction.type(*item_.getParent()), *row = FixedVectorType::get(number, gang_.width);
    emit_loop(builder_, builder_.getInt64(reduction.count), [&](Value *i) {
      Value *folded = fold_lanes(builder_, builder_.CreateLoad(row, builder_.CreateInBoundsGEP(row, memory, i)),
                                 [&](Value *a, Value *b) { return reduction.combine(builder_, a, b); });
      Value *address = reduction.element(builder_, total, i), *held = builder_.CreateLoad(number, address);
      builder_.CreateStore(reduction.combine(builder_, held, folded), address);
    });
  }
}

} // namespace oclcc::vectorize

// A kernel with reductions has fewer work-items than indices, so each work-item loops over its part of the range.
#include "targets/device/device.hpp"

namespace oclcc::device {
namespace {

/// So many indices of a short item run in one round of the loop, which lets a GPU have all their loads in flight.
constexpr unsigned round_length = 4;

bool is_short(Function &item) {
  constexpr unsigned max_size = 60;
  unsigned size = 0;
  for (const Function *function : Reach(&item).functions()) size += function->getInstructionCount();
  return size <= max_size;
}

/// Runs `body` for this work-item's indices in one dimension. A GPU's work-items interleave, so that neighbours read
/// neighbours. One that is alone takes a whole stretch.
void emit_indices(IRBuilderBase &builder, unsigned dimension, Value *begin, Value *end, bool in_rounds,
                  function_ref<void(Value *)> body) {
  Type *number = builder.getInt64Ty();
  Value *alone = is_alone(builder), *items = work_item(builder, "get_global_size", dimension);
  Value *one = builder.getInt64(1), *length = allocate(builder, number);
  builder.CreateStore(one, length);
  emit_if(builder, alone, [&] {
    builder.CreateStore(builder.CreateAdd(builder.CreateUDiv(builder.CreateSub(end, begin), items), one), length);
  });
  length = builder.CreateLoad(number, length);
  Value *first = builder.CreateAdd(begin, builder.CreateMul(work_item(builder, "get_global_id", dimension), length));
  Value *last = builder.CreateBinaryIntrinsic(Intrinsic::smin, builder.CreateAdd(first, length), end);
  if (in_rounds) {
    const auto times = [&](unsigned count) { return builder.CreateNSWMul(items, builder.getInt64(count)); };
    Value *rest = allocate(builder, number);
    builder.CreateStore(first, rest);
    emit_if(builder, builder.CreateNot(alone), [&] {
      Value *limit = builder.CreateBinaryIntrinsic(Intrinsic::ssub_sat, end, times(round_length - 1));
      emit_loop(builder, first, limit, times(round_length), [&](Value *index) {
        for (unsigned nth = 0; nth < round_length; ++nth) body(builder.CreateNSWAdd(index, times(nth)));
        builder.CreateStore(builder.CreateNSWAdd(index, times(round_length)), rest);
      });
    });
    first = builder.CreateLoad(number, rest);
  }
  emit_loop(builder, first, builder.CreateSelect(alone, last, end), builder.CreateSelect(alone, one, items), body);
}

} // namespace

Function *make_grid_stride_loop(Function &item, const format::Kernel &kernel, ArrayRef<const Reduction *> own) {
  Module &module = *item.getParent();
  const unsigned indices = kernel.index_count();
  IRBuilder<> builder(item.getContext());
  SmallVector<Type *> types(item.getFunctionType()->params().drop_front(indices));
  types.append(size_t{2} * indices, builder.getInt64Ty());
  Function *loop = start_function(builder, module, kernel.name + ".share", types);
  loop->setLinkage(GlobalValue::InternalLinkage);
  loop->addFnAttr(Attribute::NoInline);
  loop->addFnAttr(inline_later);
  SmallVector<Value *> values(indices);
  append_range(values, make_pointer_range(loop->args()));
  for (const Reduction *reduction : own) {
    loop->addParamAttr(reduction->position - indices, Attribute::NoAlias);
    if (reduction->count == 1) values[reduction->position] = reduction->start(builder);
  }
  // With totals in registers, rounds need more of those than a full GPU has.
  const bool in_rounds = indices == 1 && own.empty() && is_short(item);
  const std::function<void(unsigned, bool)> emit_dimensions = [&](unsigned count, bool first_is_inside) {
    if (count == 0)
      return builder.CreateCall(&item, ArrayRef(values).take_front(item.arg_size()))
          ->addFnAttr(Attribute::AlwaysInline);
    const unsigned dimension = first_is_inside ? count - 1 : indices - count, bound = item.arg_size() + 2 * dimension;
    emit_indices(builder, dimension, values[bound], values[bound + 1], in_rounds, [&](Value *index) {
      values[dimension] = index;
      emit_dimensions(count - 1, first_is_inside);
    });
  };
  if (indices == 0) {
    emit_if(builder, builder.CreateIsNull(work_item(builder, "get_global_id", 0)), [&] { emit_dimensions(0, true); });
  } else if (indices > 1 && is_short(item)) {
    // A GPU's grid covers the first dimensions, so there the last one has the long loop.
    emit_if(builder, is_alone(builder), [&] { emit_dimensions(indices, true); });
    emit_if(builder, builder.CreateNot(is_alone(builder)), [&] { emit_dimensions(indices, false); });
  } else {
    emit_dimensions(indices, true);
  }
  for (const Reduction *reduction : own)
    if (reduction->count == 1)
      reduction->copy_one(builder, loop->getArg(reduction->position - indices), values[reduction->position]);
  inherit_context(*loop, item);
  return loop;
}

} // namespace oclcc::device

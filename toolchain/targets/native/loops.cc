// The index loop around a kernel, and the fold of its partial results.
#include "link/reductions.hpp"
#include "targets/native/native.hpp"

namespace oclcc::native {
namespace {

/// The slot of a parameter in oclkit_native_chunk::arguments.
Value *load_argument(IRBuilderBase &builder, Value *arguments, const format::Kernel &kernel, unsigned position) {
  return load_field(builder, builder.getPtrTy(), arguments, (position - kernel.index_count()) * sizeof(void *));
}

/// The item's arguments, but for its indices.
SmallVector<Value *> load_arguments(IRBuilderBase &builder, Value *chunk, Function &item,
                                    const format::Kernel &kernel) {
  Value *slots = load_field(builder, builder.getPtrTy(), chunk, offsetof(oclkit_native_chunk, arguments));
  SmallVector<Value *> arguments(item.arg_size());
  for (unsigned position = kernel.index_count(); position < item.arg_size(); ++position) {
    const format::Parameter &parameter = kernel.parameters[position];
    Type *type = item.getArg(position)->getType();
    Value *slot = arguments[position] = load_argument(builder, slots, kernel, position);
    if (parameter.role != format::Role::value) continue;
    if (!type->isPointerTy()) {
      arguments[position] = builder.CreateAlignedLoad(type, slot, Align(1), parameter.name);
      continue;
    }
    // A copy of its own tells the optimiser that no store to a buffer changes it.
    const Align align(parameter.type.align);
    arguments[position] = allocate(builder, parameter.type.size, align, parameter.name);
    builder.CreateMemCpy(arguments[position], align, slot, Align(1), parameter.type.size);
  }
  return arguments;
}

/// Sends short rows to the scalar code. The short end of a long row stays vectorised, so that where the runtime cuts
/// rows has no bearing on fused multiply-adds.
void hand_over_short_rows(IRBuilderBase &builder, Value *chunk, const vectorize::Plan &plan, Function &scalar_run) {
  const auto [begin, end] = load_bounds(builder, chunk, plan.dimensions[0]);
  Value *is_short = builder.CreateICmpULT(builder.CreateSub(end, begin), builder.getInt64(plan.gang.shortest_row));
  Value *is_whole = builder.CreateICmpULT(builder.CreateAdd(begin, builder.getInt64(32)), builder.getInt64(64));
  emit_if(builder, builder.CreateAnd(is_short, is_whole), [&] {
    builder.CreateCall(&scalar_run, chunk)->addFnAttr(Attribute::NoInline);
    ReplaceInstWithInst(&*builder.GetInsertPoint(), ReturnInst::Create(builder.getContext()));
  });
}

} // namespace

Value *load_field(IRBuilderBase &builder, Type *type, Value *structure, size_t offset) {
  return builder.CreateLoad(type, byte_offset(builder, structure, offset));
}

std::pair<Value *, Value *> load_bounds(IRBuilderBase &builder, Value *chunk, unsigned dimension) {
  const size_t slot = dimension * sizeof(std::int64_t);
  Value *begin = load_field(builder, builder.getInt64Ty(), chunk, offsetof(oclkit_native_chunk, begin) + slot);
  return {begin, load_field(builder, builder.getInt64Ty(), chunk, offsetof(oclkit_native_chunk, end) + slot)};
}

SmallVector<Value *> start_run(IRBuilderBase &builder, Value *chunk, Function &item, const format::Kernel &kernel) {
  call_named(builder, "__oclkit_enter", builder.getVoidTy(),
             {load_field(builder, builder.getPtrTy(), chunk, offsetof(oclkit_native_chunk, thread))});
  return load_arguments(builder, chunk, item, kernel);
}

Function *make_run_by_overlap(Function &disjoint, Function &overlapping) {
  IRBuilder<> builder(disjoint.getContext());
  Function *run = start_function(builder, *disjoint.getParent(), disjoint.getName() + ".choose", {builder.getPtrTy()});
  Value *flag = load_field(builder, builder.getInt32Ty(), run->getArg(0), offsetof(oclkit_native_chunk, disjoint));
  Value *chosen = builder.CreateSelect(builder.CreateIsNotNull(flag), &disjoint, &overlapping);
  builder.CreateCall(run->getFunctionType(), chosen, run->getArg(0));
  return run;
}

Function *make_run(const vectorize::Plan &plan, Function *baseline, const format::Kernel &kernel) {
  Function &item = *plan.item;
  const vectorize::Gang &gang = plan.gang;
  IRBuilder<> builder(item.getContext());
  Function *run = start_function(builder, *item.getParent(), "__oclkit_run." + kernel.name, {builder.getPtrTy()});
  Value *chunk = run->getArg(0);
  if (gang.shortest_row != 0) hand_over_short_rows(builder, chunk, plan, *baseline);
  SmallVector<Value *> arguments = start_run(builder, chunk, item, kernel);
  const std::vector<Reduction> reductions = reductions_of(kernel.parameters);
  for (const Reduction &reduction : reductions) arguments[reduction.position] = reduction.start(builder);
  std::optional<vectorize::GangRunner> runner;
  if (gang.function) runner.emplace(builder, gang, item, reductions, arguments);

  const std::function<void(unsigned)> emit_dimensions = [&](unsigned count) {
    if (count == 0) return builder.CreateCall(&item, arguments)->addFnAttr(Attribute::AlwaysInline);
    const auto [begin, end] = load_bounds(builder, chunk, plan.dimensions[count - 1]);
    if (count == 1 && runner) return runner->run_row(arguments, begin, end);
    emit_loop(builder, begin, end, builder.getInt64(1), [&](Value *index) {
      arguments[count - 1] = index;
      emit_dimensions(count - 1);
    });
  };
  emit_dimensions(kernel.index_count());
  if (runner) runner->finish(arguments);

  for (const Reduction &reduction : reductions) {
    Value *partial = load_field(builder, builder.getPtrTy(), chunk, offsetof(oclkit_native_chunk, partial));
    builder.CreateMemCpy(byte_offset(builder, partial, reduction.offset), Align(16), arguments[reduction.position],
                         MaybeAlign(), reduction.size());
  }
  inherit_context(*run, item);
  return run;
}

Function *make_finish(Module &module, const format::Kernel &kernel) {
  IRBuilder<> builder(module.getContext());
  Function *finish = start_function(builder, module, "__oclkit_finish." + kernel.name,
                                    {builder.getPtrTy(), builder.getPtrTy(), builder.getInt64Ty(), builder.getPtrTy()});
  // The function of a custom reduction may fault.
  const SmallVector<Function *> thunks = reduction_thunks(module, kernel.parameters);
  if (!thunks.empty()) call_named(builder, "__oclkit_enter", builder.getVoidTy(), {finish->getArg(3)});
  Value *count = finish->getArg(2);
  const std::vector<Reduction> reductions = reductions_of(kernel.parameters);
  const auto partial = [&](Value *index, const Reduction &reduction) {
    Value *set = builder.CreateGEP(ArrayType::get(builder.getInt8Ty(), kernel.partial_size), finish->getArg(1), index);
    return byte_offset(builder, set, reduction.offset);
  };
  // A tree: each round merges partials that are twice as far apart as those of the round before.
  Value *leading = builder.CreateBinaryIntrinsic(Intrinsic::ctlz, count, builder.getFalse());
  emit_loop(builder, builder.CreateSub(builder.getInt64(64), leading), [&](Value *round) {
    Value *distance = builder.CreateShl(builder.getInt64(1), round);
    emit_loop(builder, distance, count, builder.CreateShl(distance, 1), [&](Value *source) {
      for (const Reduction &reduction : reductions)
        reduction.merge(builder, partial(builder.CreateSub(source, distance), reduction), partial(source, reduction));
    });
  });
  for (const Reduction &reduction : reductions)
    reduction.merge(builder, load_argument(builder, finish->getArg(0), kernel, reduction.position),
                    partial(builder.getInt64(0), reduction));
  finish->addFnAttr(Attribute::OptimizeForSize);
  if (!thunks.empty()) inherit_context(*finish, *thunks[0]);
  return finish;
}

} // namespace oclcc::native

#include "link/adapter.hpp"

#include "support/ir.hpp"

namespace oclcc {
namespace {

using format::Phase;

class ItemAdapter {
public:
  ItemAdapter(Function &item, const format::Kernel &kernel, ArrayRef<SharedForm> forms)
      : item_(item), builder_(item.getContext()), indices_(kernel.index_count()), arguments_(item.arg_size()) {
    const std::vector<format::Parameter> parameters = format::adapted_parameters(kernel.parameters);
    const std::vector<Reduction> large = large_reductions_of(kernel.parameters);
    const unsigned own = large.empty() ? format::grid_dimensions : 1;
    SmallVector<Type *> types(own, builder_.getInt64Ty());
    append_range(types, item.getFunctionType()->params().drop_front(indices_));
    for (const format::Parameter &added : drop_begin(parameters, types.size()))
      types.push_back(added.is_pointer() ? static_cast<Type *>(builder_.getPtrTy()) : builder_.getInt64Ty());
    adapter_ = start_function(builder_, *item.getParent(), "__oclkit_adapter." + kernel.name, types);
    for (const auto &[parameter, argument] : zip(parameters, adapter_->args())) {
      argument.setName(parameter.name);
      if (argument.getType()->isPointerTy() && parameter.role != format::Role::buffer)
        argument.addAttr(Attribute::NoAlias);
    }

    Argument *next = adapter_->arg_begin() + own;
    for (Value *&argument : drop_begin(arguments_, indices_)) argument = next++;
    for (unsigned d = own - 1; d < indices_; ++d) begins_[d] = next++, extents_[d] = next++;
    if (large.empty()) return;
    phase_ = next++, workers_ = next++, stretch_ = next++;
    for (const auto &[nth, reduction] : enumerate(large)) {
      Value *count = builder_.CreateMul(next + 1, number(reduction.per_element));
      arrays_.push_back({reduction, forms.empty() ? SharedForm() : forms[nth], arguments_[reduction.position], next,
                         count, next + 2, next + 3});
      next += 4;
    }
  }

  Function *make() {
    arrays_.empty() ? emit_folded_indices() : emit_phases();
    inherit_context(*adapter_, item_);
    return adapter_;
  }

private:
  /// A large reduction. `count` is of the scalars in one copy.
  struct Array {
    Reduction reduction;
    SharedForm form;
    Value *result, *memory, *count, *copies, *kept;
  };

  Value *number(std::uint64_t value) { return builder_.getInt64(value); }
  Value *least(Value *a, Value *b) { return builder_.CreateBinaryIntrinsic(Intrinsic::smin, a, b); }
  void call_item() { builder_.CreateCall(&item_, arguments_)->addFnAttr(Attribute::AlwaysInline); }

  /// Sets the indices from `first` on, given a number that counts through all of them.
  void recover_indices(unsigned first, Value *count) {
    for (unsigned d = first; d < indices_; ++d) {
      Value *rest = d + 1 == indices_ ? nullptr : builder_.CreateUDiv(count, extents_[d]);
      Value *step = rest ? builder_.CreateSub(count, builder_.CreateMul(rest, extents_[d])) : count;
      arguments_[d] = builder_.CreateNSWAdd(begins_[d], step);
      count = rest;
    }
  }

  void emit_folded_indices() {
    constexpr unsigned last = format::grid_dimensions - 1;
    for (unsigned d = 0; d < last; ++d) arguments_[d] = adapter_->getArg(d);
    recover_indices(last, adapter_->getArg(last));
    call_item();
  }

  /// Gives `body` the begin and the end of each of this worker's stretches among `total` things.
  void each_stretch(Value *total, function_ref<void(Value *, Value *)> body) {
    emit_loop(builder_, builder_.CreateMul(adapter_->getArg(0), stretch_), total,
              builder_.CreateMul(workers_, stretch_),
              [&](Value *begin) { body(begin, least(builder_.CreateAdd(begin, stretch_), total)); });
  }

  Value *scalar_at(const Array &array, Value *index) {
    if (array.form.size == 0) return array.reduction.element(builder_, array.memory, index);
    return builder_.CreateInBoundsGEP(ArrayType::get(builder_.getInt8Ty(), array.form.size), array.memory, index);
  }

  void emit_fill(const Array &array) {
    each_stretch(builder_.CreateMul(array.count, array.copies), [&](Value *begin, Value *end) {
      emit_loop(builder_, begin, end, number(1), [&](Value *i) {
        if (array.form.size == 0) return array.reduction.start_one(builder_, scalar_at(array, i));
        builder_.CreateMemSet(scalar_at(array, i), builder_.getInt8(0), array.form.size,
                              Align(MinAlign(array.form.size, 8)));
      });
    });
  }

  void emit_run() {
    for (const Array &array : arrays_) {
      Value *copy = builder_.CreateURem(adapter_->getArg(0), array.copies);
      arguments_[array.reduction.position] = scalar_at(array, builder_.CreateMul(copy, array.count));
    }
    if (indices_ == 0) return call_item();
    Value *width = extents_[0], *total = width;
    for (unsigned d = 1; d < indices_; ++d) total = builder_.CreateMul(total, extents_[d]);
    const auto run_row = [&](Value *begin, Value *end) {
      emit_loop(builder_, begin, end, number(1), [&](Value *step) {
        arguments_[0] = builder_.CreateNSWAdd(begins_[0], step);
        call_item();
      });
    };
    each_stretch(total, [&](Value *begin, Value *end) {
      if (indices_ == 1) return run_row(begin, end);
      emit_loop(builder_, builder_.CreateSub(begin, builder_.CreateURem(begin, width)), end, width, [&](Value *row) {
        recover_indices(1, builder_.CreateUDiv(row, width));
        Value *first = builder_.CreateBinaryIntrinsic(Intrinsic::smax, builder_.CreateSub(begin, row), number(0));
        run_row(first, least(builder_.CreateSub(end, row), width));
      });
    });
  }

  void emit_merge(const Array &array) {
    // Shared copies are few.
    if (array.form.size != 0) return;
    Value *kept = builder_.CreateMul(array.count, array.kept), *all = builder_.CreateMul(array.count, array.copies);
    each_stretch(kept, [&](Value *begin, Value *end) {
      emit_loop(builder_, kept, all, kept, [&](Value *distance) {
        emit_loop(builder_, begin, least(end, builder_.CreateSub(all, distance)), number(1), [&](Value *i) {
          Value *target = scalar_at(array, i);
          array.reduction.merge_one(builder_, target, scalar_at(array, builder_.CreateAdd(i, distance)));
        });
      });
    });
  }

  void emit_fold(const Array &array) {
    const Reduction &reduction = array.reduction;
    each_stretch(array.count, [&](Value *begin, Value *end) {
      emit_loop(builder_, array.copies, [&](Value *copy) {
        emit_loop(builder_, begin, end, number(1), [&](Value *i) {
          Value *target = reduction.element(builder_, array.result, i);
          Value *source = scalar_at(array, builder_.CreateAdd(builder_.CreateMul(copy, array.count), i));
          if (array.form.size == 0) return reduction.merge_one(builder_, target, source);
          Value *value = array.form.read(builder_, source);
          builder_.CreateStore(reduction.combine(builder_, builder_.CreateLoad(value->getType(), target), value),
                               target);
        });
      });
    });
  }

  void emit_phases() {
    adapter_->addFnAttr(workers_attribute);
    const auto in = [&](Phase phase, function_ref<void()> emit) {
      emit_if(builder_, builder_.CreateICmpEQ(phase_, number(static_cast<std::uint64_t>(phase))), emit);
    };
    in(Phase::run, [&] { emit_run(); });
    for (const Array &array : arrays_) {
      in(Phase::fill, [&] { emit_fill(array); });
      in(Phase::merge, [&] { emit_merge(array); });
      in(Phase::fold, [&] { emit_fold(array); });
    }
  }

  Function &item_;
  IRBuilder<> builder_;
  const unsigned indices_;
  SmallVector<Value *> arguments_; ///< of the item
  Function *adapter_ = nullptr;
  std::array<Value *, format::max_indices> begins_{}, extents_{};
  Value *phase_ = nullptr, *workers_ = nullptr, *stretch_ = nullptr;
  std::vector<Array> arrays_;
};

/// The optimiser copies a small struct as one wide integer, and skips the stores that change nothing. With a local copy
/// of each, the item reads and writes every member once, which suits registers and the lanes of a vector.
void use_local_copies(Function &item, const format::Kernel &kernel) {
  for (const Reduction &reduction : reductions_of(kernel.parameters)) {
    if (reduction.is_simple() || reduction.count != 1) continue;
    Argument *partial = item.getArg(reduction.position);
    IRBuilder<> builder(item.getContext());
    prepare_call_at(builder, &*item.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    Value *local = reduction.allocate(builder, 1, partial->getName());
    partial->replaceAllUsesWith(local);
    reduction.copy_one(builder, local, partial);
    for (ReturnInst *exit : all_of_kind<ReturnInst>(item)) {
      builder.SetInsertPoint(exit);
      reduction.copy_one(builder, partial, local);
    }
  }
}

} // namespace

Function *adapt_item(Function &item, const format::Kernel &kernel, ArrayRef<SharedForm> forms) {
  use_local_copies(item, kernel);
  return format::is_adapted(kernel.parameters) ? ItemAdapter(item, kernel, forms).make() : &item;
}

} // namespace oclcc

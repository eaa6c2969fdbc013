// The kernels that a driver launches for a C entry.
#include "backends/device/device.hpp"
#include "link/reductions.hpp"

namespace oclcc::device {
namespace {

using format::Role;

Value *work_item(IRBuilderBase &builder, StringRef query, unsigned dimension) {
  return call_builtin(builder, query, builder.getInt64Ty(), {builder.getInt32(dimension)});
}

/// A work-item's number within its group, or a group's within the launch; and how many there are.
std::pair<Value *, Value *> linear(IRBuilderBase &builder, StringRef id, StringRef size, unsigned dimensions) {
  Value *number = work_item(builder, id, 0), *count = work_item(builder, size, 0);
  for (unsigned dimension = 1; dimension < dimensions; ++dimension) {
    number = builder.CreateAdd(number, builder.CreateMul(count, work_item(builder, id, dimension)));
    count = builder.CreateMul(count, work_item(builder, size, dimension));
  }
  return {number, count};
}

class KernelMaker {
public:
  KernelMaker(Function &item, const format::Kernel &kernel)
      : item_(item), module_(*item.getParent()), kernel_(kernel), builder_(item.getContext()),
        reductions_(reductions_of(kernel.parameters)), indices_(kernel.index_count()) {}

  SmallVector<Function *> make() {
    SmallVector<Function *> kernels{make_launch()};
    if (!reductions_.empty()) kernels.push_back(make_finish());
    for (Function *function : kernels) {
      function->addFnAttr(root::any);
      function->addFnAttr(root::kernel);
      if (!reductions_.empty()) function->addFnAttr(root::barriers);
      inherit_context(*function, item_);
    }
    return kernels;
  }

private:
  Type *buffer_type() { return builder_.getPtrTy(global_space); }
  Value *flat(Value *value) {
    return value->getType()->isPointerTy() ? builder_.CreateAddrSpaceCast(value, builder_.getPtrTy()) : value;
  }
  void call_item(ArrayRef<Value *> arguments) {
    builder_.CreateCall(&item_, arguments)->addFnAttr(Attribute::AlwaysInline);
  }
  Value *first_index(Value *begin, unsigned dimension) {
    return call_builtin(builder_, "index", builder_.getInt64Ty(), {builder_.getInt32(dimension), begin});
  }

  Function *start_launch() {
    const auto parameters = ArrayRef(kernel_.parameters).drop_front(indices_);
    SmallVector<Type *> types;
    for (const auto &[parameter, argument] : zip(parameters, drop_begin(item_.args(), indices_)))
      types.push_back(parameter.is_pointer() ? buffer_type() : argument.getType());
    types.append(size_t{2} * indices_, builder_.getInt64Ty());
    if (!reductions_.empty()) types.push_back(buffer_type());
    Function *launch = start_function(builder_, module_, "__oclkit_kernel_" + kernel_.name, types);
    for (const auto &[parameter, argument] : zip(parameters, launch->args())) {
      argument.setName(parameter.name);
      if (parameter.is_pointer() || !argument.getType()->isPointerTy()) continue;
      Type *bytes = ArrayType::get(builder_.getInt8Ty(), std::max<std::uint64_t>(parameter.type.size, 1));
      argument.addAttr(Attribute::getWithByValType(item_.getContext(), bytes));
      argument.addAttr(Attribute::getWithAlignment(item_.getContext(), Align(parameter.type.align)));
    }
    for (unsigned bound = 0; bound < 2 * indices_; ++bound)
      launch->getArg(parameters.size() + bound)
          ->setName(Twine(bound % 2 ? "end_" : "begin_") + Twine("xyz"[bound / 2]));
    if (indices_ == 0) launch->addFnAttr(root::once);
    return launch;
  }

  Function *make_launch() {
    Function *launch = start_launch();
    // The item's arguments, with room for the indices; and then the bounds.
    SmallVector<Value *> values(indices_);
    for (Argument &argument : launch->args()) values.push_back(flat(&argument));
    if (!reductions_.empty()) {
      emit_reducing_launch(values);
      return launch;
    }
    const ArrayRef<Value *> bounds = ArrayRef(values).drop_front(item_.arg_size());
    Value *inside = indices_ == 0 ? builder_.CreateIsNull(work_item(builder_, "get_global_id", 0)) : nullptr;
    for (unsigned dimension = 0; dimension < indices_; ++dimension) {
      values[dimension] = first_index(bounds[size_t{2} * dimension], dimension);
      values[dimension]->setName(kernel_.parameters[dimension].name);
      Value *below = builder_.CreateICmpSLT(values[dimension], bounds[size_t{2} * dimension + 1]);
      inside = inside ? builder_.CreateAnd(inside, below) : below;
    }
    emit_if(builder_, inside, [&] { call_item(ArrayRef(values).take_front(item_.arg_size())); });
    return launch;
  }

  /// One work-item's share of the range. It is a function of its own so that a fault leaves it, and not the kernel,
  /// whose barriers every work-item must reach.
  Function *make_share(ArrayRef<Value *> given) {
    const IRBuilderBase::InsertPointGuard resume(builder_);
    Function *share = start_function(builder_, module_, kernel_.name + ".share",
                                     map_to_vector(given, [](Value *value) { return value->getType(); }));
    share->setLinkage(GlobalValue::InternalLinkage);
    share->addFnAttr(Attribute::NoInline);
    share->addFnAttr(inline_later);
    SmallVector<Value *> values(indices_);
    append_range(values, make_pointer_range(share->args()));
    for (const Reduction &reduction : reductions_) {
      share->addParamAttr(reduction.position - indices_, Attribute::NoAlias);
      if (reduction.count == 1) values[reduction.position] = reduction.start(builder_);
    }
    const std::function<void(unsigned)> emit_dimensions = [&](unsigned count) {
      if (count == 0) return call_item(ArrayRef(values).take_front(item_.arg_size()));
      const unsigned dimension = count - 1, bound = item_.arg_size() + 2 * dimension;
      emit_loop(builder_, first_index(values[bound], dimension), values[bound + 1],
                work_item(builder_, "get_global_size", dimension), [&](Value *index) {
                  values[dimension] = index;
                  emit_dimensions(dimension);
                });
    };
    if (indices_ == 0)
      emit_if(builder_, builder_.CreateIsNull(work_item(builder_, "get_global_id", 0)), [&] { emit_dimensions(0); });
    else
      emit_dimensions(indices_);
    for (const Reduction &reduction : reductions_)
      if (reduction.count == 1)
        builder_.CreateStore(builder_.CreateLoad(reduction.type(module_), values[reduction.position]),
                             share->getArg(reduction.position - indices_));
    inherit_context(*share, item_);
    return share;
  }

  void emit_reducing_launch(SmallVector<Value *> values) {
    Value *partials = values.pop_back_val();
    for (const Reduction &reduction : reductions_) values[reduction.position] = reduction.start(builder_);
    const ArrayRef<Value *> given = ArrayRef(values).drop_front(indices_);
    builder_.CreateCall(make_share(given), given);
    Value *set = partial_set(partials, linear(builder_, "get_group_id", "get_num_groups", indices_).first);
    Value *scratch = make_scratch();
    for (const Reduction &reduction : reductions_)
      emit_loop(builder_, builder_.getInt64(reduction.count), [&](Value *i) {
        Value *own =
            builder_.CreateLoad(reduction.type(module_), reduction.element(builder_, values[reduction.position], i));
        emit_tree(reduction, scratch, own, indices_, [&](Value *total) {
          builder_.CreateStore(total, reduction.element(builder_, byte_offset(builder_, set, reduction.offset), i));
        });
      });
  }

  Function *make_finish() {
    SmallVector<Type *> types(reductions_.size() + 1, buffer_type());
    types.push_back(builder_.getInt64Ty());
    Function *finish = start_function(builder_, module_, "__oclkit_finish_" + kernel_.name, types);
    Value *partials = flat(finish->getArg(reductions_.size())), *count = finish->getArg(reductions_.size() + 1);
    const auto [lane, lanes] = linear(builder_, "get_local_id", "get_local_size", 1);
    Value *scratch = make_scratch();
    for (size_t position = 0; position < reductions_.size(); ++position) {
      const Reduction &reduction = reductions_[position];
      Type *number = reduction.type(module_);
      const auto merge = [&](Value *address, Value *value) {
        builder_.CreateStore(reduction.combine(builder_, builder_.CreateLoad(number, address), value), address);
      };
      emit_loop(builder_, builder_.getInt64(reduction.count), [&, lane = lane, lanes = lanes](Value *i) {
        Value *own = allocate(builder_, number, "own");
        builder_.CreateStore(reduction.identity(module_), own);
        emit_loop(builder_, lane, count, lanes, [&](Value *group) {
          Value *array = byte_offset(builder_, partial_set(partials, group), reduction.offset);
          merge(own, builder_.CreateLoad(number, reduction.element(builder_, array, i)));
        });
        emit_tree(reduction, scratch, builder_.CreateLoad(number, own), 1,
                  [&](Value *total) { merge(reduction.element(builder_, flat(finish->getArg(position)), i), total); });
      });
    }
    return finish;
  }

  Value *partial_set(Value *partials, Value *group) {
    return builder_.CreateInBoundsGEP(ArrayType::get(builder_.getInt8Ty(), kernel_.partial_size), partials, group);
  }

  Value *make_scratch() {
    std::uint64_t widest = 0;
    for (const Reduction &reduction : reductions_) widest = std::max(widest, reduction.scalar.size);
    Type *type = ArrayType::get(builder_.getInt8Ty(), widest * format::max_reduction_group);
    auto *scratch = new GlobalVariable(module_, type, false, GlobalValue::PrivateLinkage, UndefValue::get(type),
                                       "scratch", nullptr, GlobalValue::NotThreadLocal, local_space);
    scratch->setAlignment(Align(16));
    return flat(scratch);
  }

  /// Combines one value from each work-item of the group, always in the same order. The first gets the total.
  void emit_tree(const Reduction &reduction, Value *scratch, Value *own, unsigned dimensions,
                 function_ref<void(Value *)> use) {
    const auto [lane, lanes] = linear(builder_, "get_local_id", "get_local_size", dimensions);
    const auto load = [&](Value *at) {
      return builder_.CreateLoad(own->getType(), reduction.element(builder_, scratch, at));
    };
    const auto barrier = [&] { call_builtin(builder_, "barrier", builder_.getVoidTy()); };
    builder_.CreateStore(own, reduction.element(builder_, scratch, lane));
    barrier();
    // The number of rounds is fixed, since CPU drivers compile barriers inside loops and branches badly.
    for (std::uint64_t distance = format::max_reduction_group / 2; distance > 0; distance /= 2) {
      Value *other = builder_.CreateAdd(lane, builder_.getInt64(distance));
      Value *active = builder_.CreateAnd(builder_.CreateICmpULT(lane, builder_.getInt64(distance)),
                                         builder_.CreateICmpULT(other, lanes));
      emit_if(builder_, active, [&, lane = lane] {
        builder_.CreateStore(reduction.combine(builder_, load(lane), load(other)),
                             reduction.element(builder_, scratch, lane));
      });
      barrier();
    }
    emit_if(builder_, builder_.CreateIsNull(lane), [&, lane = lane] { use(load(lane)); });
    barrier();
  }

  Function &item_;
  Module &module_;
  const format::Kernel &kernel_;
  IRBuilder<> builder_;
  std::vector<Reduction> reductions_;
  unsigned indices_;
};

} // namespace

SmallVector<Function *> make_kernels(Function &item, const format::Kernel &kernel) {
  return KernelMaker(item, kernel).make();
}

} // namespace oclcc::device

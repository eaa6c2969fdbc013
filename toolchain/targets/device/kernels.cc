// The kernels that a driver launches for a C entry.
#include "targets/device/device.hpp"

namespace oclcc::device {
namespace {

constexpr std::uint64_t tree_width = 16;
/// With one more row of scratch, these stay within the 32 KiB of local memory that every device has.
constexpr std::uint64_t max_scratch = 8 << 10, max_counters = 16 << 10;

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
        reductions_(reductions_of(kernel.parameters)), indices_(kernel.index_count()) {
    std::uint64_t used = 0;
    for (const Reduction &reduction : reductions_) {
      const bool shared = used + reduction.size() <= max_counters && tune::share_counters(item, reduction);
      (shared ? counters_ : trees_).push_back(&reduction);
      used += shared ? reduction.size() : 0;
    }
  }

  SmallVector<Function *> make() {
    SmallVector<Function *> kernels{make_launch()};
    if (!trees_.empty()) kernels.push_back(make_finish());
    for (Function *function : kernels) {
      function->addFnAttr(root::any);
      function->addFnAttr(root::kernel);
      if (!reductions_.empty()) function->addFnAttr(root::barriers);
      inherit_context(*function, item_);
      if (!reductions_.empty()) keep_thunks_apart(*function);
    }
    return kernels;
  }

private:
  /// The user's function may fault, and every work-item must still reach the barriers.
  void keep_thunks_apart(Function &kernel) {
    for (Function *thunk : reduction_thunks(module_, kernel_.parameters)) {
      thunk->addFnAttr(Attribute::NoInline);
      thunk->addFnAttr(inline_later);
      for (CallInst *call : calls_to(module_, thunk->getName()))
        if (call->getFunction() == &kernel) call->removeFnAttr(Attribute::AlwaysInline);
    }
  }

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

  void barrier() { call_builtin(builder_, "barrier", builder_.getVoidTy()); }

  Value *make_local(std::uint64_t size, const Twine &name) {
    Type *type = ArrayType::get(builder_.getInt8Ty(), alignTo(size, 16));
    auto *memory = new GlobalVariable(module_, type, false, GlobalValue::PrivateLinkage, UndefValue::get(type), name,
                                      nullptr, GlobalValue::NotThreadLocal, local_space);
    memory->setAlignment(Align(16));
    return flat(memory);
  }

  /// The group's work-items divide the elements of the shared counters among them.
  void each_counter(function_ref<void(const Reduction &, Value *)> emit) {
    for (const Reduction *reduction : counters_) {
      const auto [lane, lanes] = linear(builder_, "get_local_id", "get_local_size", indices_);
      emit_loop(builder_, lane, builder_.getInt64(reduction->count), lanes, [&](Value *i) { emit(*reduction, i); });
    }
  }

  void emit_reducing_launch(SmallVector<Value *> values) {
    Value *partials = values.pop_back_val();
    const SmallVector<Value *> results = values;
    for (const Reduction *reduction : trees_) values[reduction->position] = reduction->start(builder_);
    for (const Reduction *reduction : counters_)
      values[reduction->position] = make_local(reduction->size(), "counters");
    each_counter([&](const Reduction &reduction, Value *i) {
      builder_.CreateStore(reduction.identity(module_), reduction.element(builder_, values[reduction.position], i));
    });
    if (!counters_.empty()) barrier();
    builder_.CreateCall(make_grid_stride_loop(item_, kernel_, trees_), ArrayRef(values).drop_front(indices_));
    if (!counters_.empty()) barrier();
    each_counter([&](const Reduction &reduction, Value *i) {
      Value *count =
          builder_.CreateLoad(reduction.type(module_), reduction.element(builder_, values[reduction.position], i));
      emit_if(builder_, builder_.CreateIsNotNull(count),
              [&] { tune::emit_count(builder_, reduction.element(builder_, results[reduction.position], i), count); });
    });
    Value *set = partial_set(partials, linear(builder_, "get_group_id", "get_num_groups", indices_).first);
    emit_trees(
        indices_,
        [&](const Reduction &reduction, Value *i) {
          return reduction.element(builder_, values[reduction.position], i);
        },
        [&](const Reduction &reduction, Value *i, Value *total) {
          reduction.copy_one(builder_, reduction.element(builder_, byte_offset(builder_, set, reduction.offset), i),
                             total);
        });
  }

  Function *make_finish() {
    SmallVector<Type *> types(reductions_.size() + 1, buffer_type());
    types.push_back(builder_.getInt64Ty());
    Function *finish = start_function(builder_, module_, "__oclkit_finish_" + kernel_.name, types);
    Value *partials = flat(finish->getArg(reductions_.size())), *count = finish->getArg(reductions_.size() + 1);
    emit_trees(
        1,
        [&](const Reduction &reduction, Value *i) {
          const auto [lane, lanes] = linear(builder_, "get_local_id", "get_local_size", 1);
          return fold(reduction, lane, count, lanes, [&](Value *group) {
            return reduction.element(builder_, byte_offset(builder_, partial_set(partials, group), reduction.offset),
                                     i);
          });
        },
        [&](const Reduction &reduction, Value *i, Value *total) {
          Value *address = reduction.element(builder_, flat(finish->getArg(&reduction - reductions_.data())), i);
          merge_privately(reduction, address, total);
        });
    return finish;
  }

  Value *partial_set(Value *partials, Value *group) {
    return builder_.CreateInBoundsGEP(ArrayType::get(builder_.getInt8Ty(), kernel_.partial_size), partials, group);
  }

  /// The user's function gets private memory alone, so that one copy of it serves all the address spaces.
  Value *fetch(const Reduction &reduction, Value *address) {
    Value *copy = reduction.allocate(builder_, 1, "operand");
    reduction.copy_one(builder_, copy, address);
    return copy;
  }

  void merge_privately(const Reduction &reduction, Value *target, Value *total) {
    Value *held = fetch(reduction, target);
    reduction.merge_one(builder_, held, total);
    reduction.copy_one(builder_, target, held);
  }

  /// Combines, in order, the values at address(begin), address(begin + step), ... Returns the address of the total.
  Value *fold(const Reduction &reduction, Value *begin, Value *end, Value *step,
              function_ref<Value *(Value *)> address) {
    Value *total = reduction.allocate(builder_, 1, "total");
    reduction.start_one(builder_, total);
    emit_loop(builder_, begin, end, step,
              [&](Value *i) { reduction.merge_one(builder_, total, fetch(reduction, address(i))); });
    return total;
  }

  using Batch = SmallVector<const Reduction *>;
  // Values are given and taken by their addresses.
  using Give = function_ref<Value *(const Reduction &, Value *element)>;
  using Take = function_ref<void(const Reduction &, Value *element, Value *total)>;

  /// For each element of each reduction, combines what the group's work-items `give`; the first one `take`s the total.
  /// Reductions of one length share their barriers, since a CPU driver's compile time soars with the number of those.
  void emit_trees(unsigned dimensions, Give give, Take take) {
    std::map<std::uint64_t, SmallVector<Batch>> by_length;
    size_t rows = 0;
    for (const Reduction *reduction : trees_) {
      SmallVector<Batch> &batches = by_length[reduction->count];
      if (batches.empty() || batches.back().size() * row_size() >= max_scratch) batches.emplace_back();
      batches.back().push_back(reduction);
      rows = std::max(rows, batches.back().size());
    }
    Value *scratch = rows == 0 ? nullptr : make_local(rows * row_size(), "scratch");
    for (const auto &[length, batches] : by_length)
      for (const Batch &batch : batches)
        emit_loop(builder_, builder_.getInt64(length),
                  [&](Value *i) { emit_tree(batch, i, scratch, dimensions, give, take); });
  }

  std::uint64_t row_size() const {
    std::uint64_t widest = 0;
    for (const Reduction &reduction : reductions_) widest = std::max(widest, reduction.scalar.size);
    return widest * format::max_reduction_group;
  }

  /// Combines one element of each reduction across the group, in a tree of two levels whose order is always the same.
  void emit_tree(const Batch &batch, Value *element, Value *scratch, unsigned dimensions, Give give, Take take) {
    const auto [first, second] = linear(builder_, "get_local_id", "get_local_size", dimensions);
    Value *lane = first, *lanes = second, *width = builder_.getInt64(tree_width);
    const auto each = [&](function_ref<void(const Reduction &, function_ref<Value *(Value *)>)> emit) {
      for (size_t row = 0; row < batch.size(); ++row)
        emit(*batch[row], [&](Value *at) {
          return batch[row]->element(builder_, byte_offset(builder_, scratch, row * row_size()), at);
        });
    };
    each([&](const Reduction &reduction, auto address) {
      Value *own = give(reduction, element);
      reduction.copy_one(builder_, address(lane), own);
    });
    barrier();
    emit_if(builder_, builder_.CreateICmpULT(lane, width), [&] {
      each([&](const Reduction &reduction, auto address) {
        Value *total = fold(reduction, lane, lanes, width, address);
        reduction.copy_one(builder_, address(lane), total);
      });
    });
    barrier();
    emit_if(builder_, builder_.CreateIsNull(lane), [&] {
      Value *end = builder_.CreateBinaryIntrinsic(Intrinsic::umin, lanes, width);
      each([&](const Reduction &reduction, auto address) {
        take(reduction, element, fold(reduction, lane, end, builder_.getInt64(1), address));
      });
    });
    barrier();
  }

  Function &item_;
  Module &module_;
  const format::Kernel &kernel_;
  IRBuilder<> builder_;
  std::vector<Reduction> reductions_;
  unsigned indices_;
  SmallVector<const Reduction *> trees_, counters_;
};

} // namespace

SmallVector<Function *> make_kernels(Function &item, const format::Kernel &kernel) {
  return KernelMaker(item, kernel).make();
}

} // namespace oclcc::device

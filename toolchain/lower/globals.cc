// Removes variables at file scope. They move into the state buffer, with the heap, the output and the large stack.
// Afterwards the only globals are small tables of plain numbers that are read in place, and work-groups' local arrays.
#include "format/abi.h"
#include "lower/passes.hpp"

#include <llvm/IR/ReplaceConstant.h>

namespace oclcc {
namespace {

constexpr const char *state_source = "__oclkit_state";

/// Every device has 64 KiB of constant memory. Half is left for wrappers.
constexpr std::uint64_t constant_budget = 32 << 10;

bool is_only_loaded(const Value &pointer) {
  return all_of(pointer.users(), [](const User *user) {
    return isa<LoadInst>(user) || (isa<GetElementPtrInst>(user) && is_only_loaded(*user));
  });
}

Value *state_address(IRBuilderBase &builder, std::uint64_t offset) {
  return byte_offset(builder, call_named(builder, state_source, builder.getPtrTy()), offset);
}

class Layout {
public:
  explicit Layout(Module &module) : module_(module), layout_(module.getDataLayout()) {}

  StateLayout run(const StateSizes &sizes) {
    choose_variables();
    state_.size = sizeof(oclkit_state_header);
    base_offset_ = reserve(8, Align(8));
    // Variables that start as zero come last, so that the stored data can stop before them.
    const auto zeros = std::stable_partition(moved_.begin(), moved_.end(), [](GlobalVariable *variable) {
      return !variable->getInitializer()->isNullValue();
    });
    for (GlobalVariable *variable : make_range(moved_.begin(), zeros)) place(*variable);
    const std::uint64_t table_offset = reserve(8 * count_addresses(make_range(moved_.begin(), zeros)), Align(8));
    state_.initial.resize(state_.size);
    for (GlobalVariable *variable : make_range(zeros, moved_.end())) place(*variable);
    for (GlobalVariable *variable : make_range(moved_.begin(), zeros)) write_initial_value(*variable);

    for (Function *function : callers_of(module_.getFunction("__oclkit_output"))) function->addFnAttr(root::reports);
    std::tie(state_.output_offset, state_.output_size) = add_region("__oclkit_output", sizes.output);
    state_.heap_size = add_region("__oclkit_heap", sizes.heap).second;
    add_region("__oclkit_big_stack", sizes.stack);
    for (CallInst *call : calls_to(module_, "__oclkit_state_size"))
      replace(call, ConstantInt::get(call->getType(), state_.size));

    const bool holds_addresses =
        !relocations_.empty() || !expressions_.empty() || !realigned_.empty() || state_.heap_size != 0;
    if (holds_addresses) make_init_kernel(table_offset);
    rewrite_uses();
    if (holds_addresses) check_base();
    return std::move(state_);
  }

private:
  std::uint64_t size_of(const GlobalVariable &variable) const {
    return layout_.getTypeAllocSize(variable.getValueType());
  }

  std::uint64_t reserve(std::uint64_t size, Align align) {
    const std::uint64_t offset = alignTo(state_.size, align);
    state_.size = offset + size;
    return offset;
  }

  void choose_variables() {
    SmallVector<Constant *> all;
    for (GlobalVariable &variable : module_.globals())
      if (variable.getAddressSpace() == flat_space && variable.hasInitializer()) all.push_back(&variable);
    convertUsersOfConstantsToInstructions(all);
    for (size_t count = all.size(), i = 0; i < count; ++i)
      if (auto *variable = cast<GlobalVariable>(all[i]); variable->getAlign().valueOrOne() > state_alignment)
        all.push_back(realign(*variable));
    std::uint64_t used = 0;
    for (Constant *constant : all) {
      auto *variable = cast<GlobalVariable>(constant);
      const bool stays = variable->isConstant() && !realigned_.count(variable) && is_only_loaded(*variable) &&
                         count_addresses(ArrayRef(variable)) == 0 && used + size_of(*variable) <= constant_budget;
      if (stays)
        used += alignTo(size_of(*variable), 16);
      else
        moved_.push_back(variable);
    }
  }

  static Value *align_up(IRBuilderBase &builder, Value *pointer, Align align) {
    Value *address = builder.CreatePtrToInt(pointer, builder.getInt64Ty());
    return builder.CreatePtrAdd(pointer, builder.CreateAnd(builder.CreateNeg(address), align.value() - 1));
  }

  /// A variable that is aligned more strictly than the buffer finds its place at run time, in a larger one.
  /// The init kernel copies its first value there.
  GlobalVariable *realign(GlobalVariable &variable) {
    const Align align = *variable.getAlign();
    Type *type = ArrayType::get(Type::getInt8Ty(module_.getContext()), size_of(variable) + align.value());
    auto *room = new GlobalVariable(module_, type, false, GlobalValue::InternalLinkage, Constant::getNullValue(type));
    replace_uses(variable,
                 [&](IRBuilderBase &builder) { return align_up(builder, builder.CreateFreeze(room), align); });
    variable.setAlignment(Align(16));
    realigned_[&variable] = {room, align};
    return room;
  }

  template <class Variables> std::uint64_t count_addresses(const Variables &variables) const {
    std::uint64_t count = 0;
    for (GlobalVariable *variable : variables) {
      std::string scratch(size_of(*variable), 0);
      write_constant(layout_, variable->getInitializer(), scratch, 0, [&](Constant *, std::uint64_t) { ++count; });
    }
    return count;
  }

  void place(GlobalVariable &variable) {
    offsets_[&variable] = reserve(std::max<std::uint64_t>(size_of(variable), 1), layout_.getPreferredAlign(&variable));
    state_.offsets[variable.getName()] = offsets_[&variable];
  }

  void write_number(std::uint64_t offset, std::uint64_t number) { std::memcpy(&state_.initial[offset], &number, 8); }

  /// An address is stored as an offset, to which the init kernel adds the buffer's own address.
  void write_initial_value(GlobalVariable &variable) {
    write_constant(
        layout_, variable.getInitializer(), state_.initial, offsets_[&variable], [&](Constant *part, std::uint64_t at) {
          APInt addend(64, 0);
          const Value *base =
              part->getType()->isPointerTy() ? part->stripAndAccumulateConstantOffsets(layout_, addend, true) : nullptr;
          if (const auto *target = dyn_cast_or_null<GlobalVariable>(base)) {
            write_number(at, offsets_.lookup(target) + addend.getZExtValue());
            relocations_.push_back(at);
          } else {
            expressions_.emplace_back(at, part);
          }
        });
  }

  std::pair<std::uint64_t, std::uint64_t> add_region(const std::string &name, std::uint64_t size) {
    const SmallVector<CallInst *> uses = calls_to(module_, name);
    for (CallInst *call : calls_to(module_, name + "_size")) replace(call, ConstantInt::get(call->getType(), size));
    if (uses.empty()) return {0, 0};
    const std::uint64_t offset = reserve(size, Align(128));
    for (CallInst *call : uses) {
      IRBuilder<> builder(call);
      replace(call, state_address(builder, offset));
    }
    return {offset, size};
  }

  void make_init_kernel(std::uint64_t table_offset) {
    for (const auto &[position, at] : enumerate(relocations_)) write_number(table_offset + 8 * position, at);
    IRBuilder<> builder(module_.getContext());
    Function *init = start_function(builder, module_, init_kernel, {});
    for (const char *attribute : {root::any, root::kernel}) init->addFnAttr(attribute);
    Type *word = builder.getInt64Ty();
    Value *base = builder.CreatePtrToInt(state_address(builder, 0), word);
    builder.CreateStore(base, state_address(builder, base_offset_));
    const Align align(all_of(relocations_, [](std::uint64_t at) { return at % 8 == 0; }) ? 8 : 1);
    emit_loop(builder, builder.getInt64(relocations_.size()), [&](Value *i) {
      Value *at = builder.CreateLoad(word, builder.CreateGEP(word, state_address(builder, table_offset), i));
      Value *pointer = builder.CreatePtrAdd(state_address(builder, 0), at);
      builder.CreateAlignedStore(builder.CreateAdd(builder.CreateAlignedLoad(word, pointer, align), base), pointer,
                                 align);
    });
    for (const auto &[at, value] : expressions_)
      builder.CreateAlignedStore(value, state_address(builder, at), Align(1));
    for (const auto &[variable, place] : realigned_)
      if (!variable->getInitializer()->isNullValue())
        builder.CreateMemCpy(align_up(builder, state_address(builder, offsets_[place.first]), place.second), Align(16),
                             variable, Align(16), size_of(*variable));
  }

  void rewrite_uses() {
    for (GlobalVariable *variable : moved_) variable->setInitializer(nullptr);
    convertUsersOfConstantsToInstructions(SmallVector<Constant *>(moved_.begin(), moved_.end()));
    for (GlobalVariable *variable : moved_) {
      replace_uses(*variable, [&](IRBuilderBase &builder) { return state_address(builder, offsets_[variable]); });
      variable->eraseFromParent();
    }
  }

  /// __oclkit_fail may by now take thread-local variables, so it cannot serve. Every work-item writes the same here.
  Function *make_report() {
    IRBuilder<> builder(module_.getContext());
    Function *report = start_function(builder, module_, "report_move", {});
    builder.CreateStore(builder.getInt32(OCLKIT_FAULT_MOVED),
                        state_address(builder, offsetof(oclkit_state_header, fault)));
    builder.CreateStore(builder.getInt8(0), state_address(builder, offsetof(oclkit_state_header, message)));
    call_named(builder, "__oclkit_stop", builder.getVoidTy());
    return report;
  }

  /// OpenCL does not promise that a buffer stays at one address, though every driver that we know keeps it there.
  void check_base() {
    Function *report = nullptr;
    for (Function *function : callers_of(module_.getFunction(state_source))) {
      if (!function->hasFnAttribute(root::any) || function->getName() == init_kernel) continue;
      IRBuilder<> builder(&*function->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
      Value *base = builder.CreatePtrToInt(state_address(builder, 0), builder.getInt64Ty());
      Value *recorded = builder.CreateLoad(builder.getInt64Ty(), state_address(builder, base_offset_));
      if (!report) report = make_report();
      emit_if(builder, builder.CreateICmpNE(base, recorded), [&] { builder.CreateCall(report); });
    }
  }

  Module &module_;
  const DataLayout &layout_;
  StateLayout state_;
  SmallVector<GlobalVariable *> moved_;
  DenseMap<const GlobalVariable *, std::uint64_t> offsets_;
  MapVector<GlobalVariable *, std::pair<GlobalVariable *, Align>> realigned_;
  std::uint64_t base_offset_ = 0;
  std::vector<std::uint64_t> relocations_;
  std::vector<std::pair<std::uint64_t, Constant *>> expressions_;
};

} // namespace

void replace_uses(GlobalVariable &variable, function_ref<Value *(IRBuilderBase &)> make) {
  DenseMap<Function *, Value *> addresses;
  variable.removeDeadConstantUsers();
  for (Use &use : make_early_inc_range(variable.uses())) {
    Function *function = cast<Instruction>(use.getUser())->getFunction();
    Value *&address = addresses[function];
    if (!address) {
      IRBuilder<> builder(&*function->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
      address = make(builder);
      address->setName(variable.getName());
    }
    use.set(address);
  }
}

StateLayout lower_globals(Module &module, const StateSizes &sizes) { return Layout(module).run(sizes); }

void provide_state(Module &module) {
  pass_down(module, state_source, [](IRBuilderBase &builder) {
    Function *function = append_parameters(*builder.GetInsertBlock()->getParent(), {builder.getPtrTy(global_space)});
    function->addFnAttr(root::state);
    Argument *state = function->getArg(function->arg_size() - 1);
    state->setName("state");
    return builder.CreateAddrSpaceCast(state, builder.getPtrTy());
  });
}

} // namespace oclcc

// A GPU has no room for a copy of a large reduction for each work-item, so work-items share a few copies and update
// them atomically. The result must not depend on their order. Integers, minima and maxima have that by nature, and
// floating sums get it from the accumulators of libc/src/accumulators.c.
#include "support/joined_loads.hpp"
#include "tune/passes.hpp"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/Analysis/Utils/Local.h>

namespace oclcc::tune {
namespace {

using format::Role;

/// The loads and stores that reach a reduction through subscripts alone.
struct ArrayUses {
  SmallVector<LoadInst *> loads;
  SmallVector<StoreInst *> stores;
  SetVector<CallInst *> calls;
  bool escapes = false;

  explicit ArrayUses(Value &array) { add(array); }

  void add(Value &pointer) {
    for (const Use &use : pointer.uses()) {
      User *user = use.getUser();
      auto *load = dyn_cast<LoadInst>(user);
      auto *store = dyn_cast<StoreInst>(user);
      if (isa<GetElementPtrInst>(user))
        add(*user);
      else if (load && load->isSimple())
        loads.push_back(load);
      else if (store && store->isSimple() && use.getOperandNo() == 1)
        stores.push_back(store);
      else if (auto *call = dyn_cast<CallInst>(user))
        calls.insert(call);
      else
        escapes = true;
    }
  }
};

/// Whether each load leads to one store, which runs at most once for it. `t = a[k]; a[k] = t += x; a[k] = t += y` does
/// not, and would count x twice.
bool has_single_updates(Function &item, const ArrayUses &uses) {
  if (is_irreducible(item)) return false;
  const LoopInfo loops{DominatorTree(item)};
  SmallPtrSet<const Instruction *, 8> reached;
  for (LoadInst *load : uses.loads) {
    const Loop *loop = loops.getLoopFor(load->getParent());
    SetVector<Instruction *> flow;
    flow.insert(load);
    unsigned stores = 0;
    for (size_t next = 0; next < flow.size(); ++next) {
      Instruction *step = flow[next];
      if (loop && isa<PHINode>(step) && loops.isLoopHeader(step->getParent()) &&
          loops.getLoopFor(step->getParent())->contains(loop))
        return false;
      if (isa<StoreInst>(step) && (!is_contained(uses.stores, step) || ++stores > 1 ||
                                   loops.getLoopFor(step->getParent()) != loop || !reached.insert(step).second))
        return false;
      if (isa<CallInst>(step) && step->mayWriteToMemory()) return false;
      for (User *user : step->users()) flow.insert(cast<Instruction>(user));
    }
  }
  return reached.size() == uses.stores.size();
}

/// One reduction's way of updating and reading a shared scalar, for which zeros stand for the identity.
class SharedScalar {
public:
  SharedScalar(const Reduction &reduction, const Module &module)
      : role_(reduction.role), nans_(reduction.nans), type_(reduction.type(module)),
        identity_(reduction.identity(module)), bits_(IntegerType::get(module.getContext(), 8 * reduction.scalar.size)),
        word_(IntegerType::get(module.getContext(), std::max(bits_->getBitWidth(), 32U))) {}

  bool is_possible() const {
    return role_ != Role::product &&
           (type_->isFloatTy() || type_->isDoubleTy() || (type_ == bits_ && word_->getBitWidth() <= 64));
  }
  bool counts_each_update() const { return is_contained({Role::sum, Role::xor_, Role::eqv}, role_); }
  std::uint64_t size() const { return !is_accumulator() ? word_->getBitWidth() / 8 : type_->isFloatTy() ? 24 : 32; }

  void update(IRBuilderBase &builder, Value *address, Value *value) const {
    if (is_accumulator())
      return call_named(builder, "__oclkit_accumulate_" + suffix(), builder.getVoidTy(), {address, value}), void();
    Value *key = builder.CreateZExt(encode(builder, value), word_);
    if (role_ == Role::sum)
      return emit_if(builder, builder.CreateIsNotNull(key), [&] { emit_count(builder, address, key); });
    if (role_ == Role::min || role_ == Role::max) return change(builder, AtomicRMWInst::UMax, address, key);
    for (unsigned shift = 0; shift < word_->getBitWidth(); shift += 32) {
      Value *half = builder.CreateTrunc(builder.CreateLShr(key, shift), builder.getInt32Ty());
      change(builder, counts_each_update() ? AtomicRMWInst::Xor : AtomicRMWInst::Or,
             byte_offset(builder, address, shift / 8), half);
    }
  }

  Value *read(IRBuilderBase &builder, Value *address) const {
    if (is_accumulator()) return call_named(builder, "__oclkit_accumulated_" + suffix(), type_, {address});
    Value *key = builder.CreateTrunc(builder.CreateLoad(word_, address), bits_);
    if (type_ == bits_) return builder.CreateXor(key, identity_);
    Value *ordered = role_ == Role::min ? builder.CreateNot(key) : key;
    Value *bits = flip(builder, ordered, builder.CreateIsNotNeg(ordered));
    return builder.CreateSelect(builder.CreateIsNull(key), identity_, builder.CreateBitCast(bits, type_));
  }

private:
  bool is_accumulator() const { return role_ == Role::sum && type_->isFloatingPointTy(); }
  std::string suffix() const { return type_->isFloatTy() ? "float" : "double"; }

  /// Goes between a floating number's bits and an unsigned integer with the same order.
  Value *flip(IRBuilderBase &builder, Value *bits, Value *is_negative) const {
    Value *sign = builder.getInt(APInt::getSignMask(bits_->getBitWidth()));
    return builder.CreateXor(bits, builder.CreateSelect(is_negative, Constant::getAllOnesValue(bits_), sign));
  }

  /// For a minimum or maximum, the better value has the larger key.
  Value *encode(IRBuilderBase &builder, Value *value) const {
    if (type_ == bits_) return builder.CreateXor(value, identity_);
    Value *bits = builder.CreateBitCast(value, bits_), *ordered = flip(builder, bits, builder.CreateIsNeg(bits));
    Value *of_nan =
        nans_ == format::Nans::propagated ? Constant::getAllOnesValue(bits_) : Constant::getNullValue(bits_);
    Value *is_nan = builder.CreateFCmpUNO(value, value);
    return builder.CreateSelect(is_nan, of_nan, role_ == Role::min ? builder.CreateNot(ordered) : ordered);
  }

  /// Most updates of a maximum or of a set of bits change nothing, which a load can tell.
  static void change(IRBuilderBase &builder, AtomicRMWInst::BinOp operation, Value *address, Value *key) {
    const Align align(key->getType()->getIntegerBitWidth() / 8);
    Value *matters = builder.CreateIsNotNull(key);
    if (operation != AtomicRMWInst::Xor) {
      LoadInst *held = builder.CreateAlignedLoad(key->getType(), address, align);
      held->setAtomic(AtomicOrdering::Monotonic);
      matters = operation == AtomicRMWInst::Or ? builder.CreateICmpNE(builder.CreateOr(held, key), held)
                                               : builder.CreateICmpUGT(key, held);
    }
    emit_if(builder, matters,
            [&] { builder.CreateAtomicRMW(operation, address, key, align, AtomicOrdering::Monotonic); });
  }

  Role role_;
  format::Nans nans_;
  Type *type_;
  Constant *identity_;
  IntegerType *bits_, *word_;
};

} // namespace

void expose_updates(Function &item, Argument &array) {
  constexpr unsigned max_depth = 8, max_size = 50000;
  // The first round opens the kernel itself, and a thunk, which gets only the address of the pointer.
  SmallVector<CallInst *> calls = all_of_kind<CallInst>(item);
  erase_if(calls, [](const CallInst *call) { return !call->hasFnAttr(Attribute::AlwaysInline); });
  for (unsigned depth = 0; depth < max_depth; ++depth) {
    for (CallInst *call : calls)
      if (Function *callee = call->getCalledFunction(); callee && !callee->isDeclaration() &&
                                                        item.getInstructionCount() < max_size &&
                                                        isInlineViable(*callee).isSuccess()) {
        InlineFunctionInfo unused;
        InlineFunction(*call, unused);
      }
    while (promote_variables(item)) continue;
    part_joined_loads(item, [&](const Value *object) { return object == &array; });
    promote_variables(item);
    calls = to_vector(ArrayUses(array).calls);
  }
}

SharedForm share_array(Function &item, const Reduction &reduction) {
  if (!reduction.is_simple()) return {};
  const Module &module = *item.getParent();
  const SharedScalar scalar(reduction, module);
  if (!scalar.is_possible()) return {};
  Argument &array = *item.getArg(reduction.position);
  expose_updates(item, array);
  const ArrayUses uses(array);
  const auto is_whole = [&](Instruction *access) { return getLoadStoreType(access) == reduction.type(module); };
  if (uses.escapes || !uses.calls.empty() || !all_of(uses.loads, is_whole) || !all_of(uses.stores, is_whole) ||
      (scalar.counts_each_update() && !has_single_updates(item, uses)))
    return {};

  // Each update starts from a partial result of its own, and what it stores is combined with the shared one.
  for (LoadInst *load : uses.loads) replace(load, reduction.identity(module));
  IRBuilder<> builder(item.getContext());
  for (StoreInst *store : uses.stores) {
    prepare_call_at(builder, store);
    Value *offset = builder.getInt64(0);
    for (Value *step = store->getPointerOperand(); step != &array; step = cast<User>(step)->getOperand(0))
      offset = builder.CreateAdd(offset, emitGEPOffset(&builder, module.getDataLayout(), cast<User>(step)));
    Value *address = builder.CreatePtrAdd(
        &array, builder.CreateMul(offset, builder.getInt64(scalar.size() / reduction.scalar.size)));
    scalar.update(builder, address, store->getValueOperand());
    store->eraseFromParent();
  }
  array.removeAttr(Attribute::NoAlias);
  return {scalar.size(), [scalar](IRBuilderBase &reader, Value *address) { return scalar.read(reader, address); }};
}

} // namespace oclcc::tune

// Arrays of integer sums, such as a histogram's bins. A private copy for each work-item would not fit a GPU's cache,
// so a work-group shares one in local memory. Integers add up to the same total in any order.
#include "tune/passes.hpp"

#include <llvm/IR/PatternMatch.h>

namespace oclcc::tune {
namespace {

/// *address += amount, or -=
struct Count {
  StoreInst *store;
  Value *amount;
  bool subtracts;
};

std::optional<Count> as_count(LoadInst &load, Type *type) {
  using namespace PatternMatch;
  auto *sum = load.hasOneUse() ? dyn_cast<BinaryOperator>(load.user_back()) : nullptr;
  auto *store = sum && sum->hasOneUse() ? dyn_cast<StoreInst>(sum->user_back()) : nullptr;
  if (!store || load.getType() != type || store->getPointerOperand() != load.getPointerOperand() ||
      store->getParent() != load.getParent() ||
      any_of(make_range(load.getIterator(), store->getIterator()), [](Instruction &i) { return i.mayWriteToMemory(); }))
    return std::nullopt;
  Value *amount = nullptr;
  if (match(sum, m_c_Add(m_Specific(&load), m_Value(amount)))) return Count{store, amount, false};
  if (match(sum, m_Sub(m_Specific(&load), m_Value(amount)))) return Count{store, amount, true};
  return std::nullopt;
}

/// Returns false if the pointer has any other use.
bool find_counts(Value &pointer, Type *type, SmallVectorImpl<Count> &counts) {
  size_t loads = 0, stores = 0;
  for (const Use &use : pointer.uses()) {
    if (auto *load = dyn_cast<LoadInst>(use.getUser())) {
      const auto count = as_count(*load, type);
      if (!count) return false;
      counts.push_back(*count);
      ++loads;
    } else if (isa<StoreInst>(use.getUser()) && use.getOperandNo() == 1) {
      ++stores;
    } else if (!isa<GetElementPtrInst>(use.getUser()) || !find_counts(*use.getUser(), type, counts)) {
      return false;
    }
  }
  return loads == stores;
}

} // namespace

void emit_count(IRBuilderBase &builder, Value *address, Value *amount) {
  const auto add = [&](Value *word, Value *value) {
    return builder.CreateAtomicRMW(AtomicRMWInst::Add, word, value, Align(4), AtomicOrdering::Monotonic);
  };
  Value *low = builder.CreateTrunc(amount, builder.getInt32Ty());
  Value *before = add(address, low);
  if (low == amount) return;
  Value *carry = builder.CreateZExt(builder.CreateICmpULT(builder.CreateAdd(before, low), low), low->getType());
  Value *high = builder.CreateAdd(builder.CreateTrunc(builder.CreateLShr(amount, 32), low->getType()), carry);
  emit_if(builder, builder.CreateIsNotNull(high), [&] { add(byte_offset(builder, address, 4), high); });
}

bool share_counters(Function &item, const Reduction &reduction) {
  // Smaller arrays may live in registers.
  constexpr std::uint64_t min_count = 8;
  if (reduction.role != format::Role::sum || !reduction.scalar.is_integer() || reduction.count < min_count ||
      !is_contained({4U, 8U}, reduction.scalar.size))
    return false;
  Module &module = *item.getParent();
  Argument &array = *item.getArg(reduction.position);
  // An adapter hands it on to the kernel's own item, which must stay a function for now.
  if (Function *inner = array.hasOneUse() ? callee_of(*array.user_back()) : nullptr;
      inner && inner->getName().starts_with("__oclkit_item.")) {
    Reduction moved = reduction;
    moved.position = array.use_begin()->getOperandNo();
    const bool is_shared = share_counters(*inner, moved);
    if (is_shared) array.removeAttr(Attribute::NoAlias);
    return is_shared;
  }
  expose_updates(item, array);
  run_passes(module, "function(sroa,early-cse)");
  SmallVector<Count> counts;
  if (!find_counts(array, reduction.type(module), counts)) return false;
  for (const Count &count : counts) {
    // A CPU runs groups of one work-item, which needs no atomic.
    IRBuilder<> builder(count.store);
    Instruction *alone = nullptr, *shared = nullptr;
    SplitBlockAndInsertIfThenElse(is_alone(builder), count.store->getIterator(), &alone, &shared);
    auto *sum = cast<BinaryOperator>(count.store->getValueOperand());
    auto *load = cast<Instruction>(sum->getOperand(sum->getOperand(0) == count.amount ? 1 : 0));
    for (Instruction *plain : std::array<Instruction *, 3>{load, sum, count.store})
      plain->moveBefore(*alone->getParent(), alone->getIterator());
    builder.SetInsertPoint(shared);
    emit_count(builder, count.store->getPointerOperand(),
               count.subtracts ? builder.CreateNeg(count.amount) : count.amount);
  }
  array.removeAttr(Attribute::NoAlias);
  return true;
}

} // namespace oclcc::tune

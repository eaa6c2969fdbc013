// Turns the plain code of a statement under `omp atomic` into an atomic instruction, or into a loop around a
// compare-and-swap. The front end's own code computes the new value, so each operator and conversion is the language's.
#include "frontend/directives/region.hpp"
#include "support/ir.hpp"

#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/PostDominators.h>

namespace oclcc::directives {
namespace {

using Code = SmallVector<Instruction *>;

constexpr const char *not_a_form = "the statement has none of its forms, such as 'x = x + expr' for a scalar x";
constexpr const char *too_wide = "no device has atomics on more than 64 bits, and only a sum or a difference of "
                                 "complex numbers can be made part by part";

/// Compares two evaluations of an expression, which OpenMP requires to give the same value.
class Comparison {
public:
  explicit Comparison(const Code &code) : code_(code) {}

  bool same(const Value *a, const Value *b) {
    const auto *first = dyn_cast<Instruction>(a), *second = dyn_cast<Instruction>(b);
    if (a == b || !first || !second || !first->isSameOperationAs(second)) return a == b;
    if (!assumed_.emplace(a, b).second) return true;
    // Fortran passes the value of an expression in a temporary.
    if (isa<AllocaInst>(a)) return first_value(a) && first_value(b) && same(first_value(a), first_value(b));
    return all_of(zip(first->operand_values(), second->operand_values()),
                  [&](const auto &pair) { return same(std::get<0>(pair), std::get<1>(pair)); });
  }

private:
  const Value *first_value(const Value *temporary) const {
    const Value *value = nullptr;
    for (const User *user : temporary->users()) {
      if (!is_contained(code_, user)) return nullptr;
      if (const auto *store = dyn_cast<StoreInst>(user)) value = store->getValueOperand();
    }
    return value;
  }

  const Code &code_;
  std::set<std::pair<const Value *, const Value *>> assumed_;
};

bool accesses(const Instruction &step, const Value *address, const Code &code) {
  const Value *own = getLoadStorePointerOperand(&step);
  return own && Comparison(code).same(own, address);
}

/// The loads of what `store` writes to, and all that is computed from them, in order.
SetVector<Instruction *> slice_of(const StoreInst &store, const Code &code) {
  SetVector<Instruction *> slice;
  for (Instruction *step : code) {
    const auto is_in = [&](Value *value) {
      return isa<Instruction>(value) && slice.contains(cast<Instruction>(value));
    };
    // A value may pass through a variable, or through the temporary of an argument.
    const auto feeds_it = [&](const Instruction *earlier) {
      const Value *place = isa<StoreInst>(earlier) ? earlier->getOperand(1) : nullptr;
      return place && (isa<LoadInst>(step) ? accesses(*step, place, code)
                                           : isa<CallInst>(step) && is_contained(step->operand_values(), place));
    };
    if ((isa<LoadInst>(step) && accesses(*step, store.getPointerOperand(), code)) ||
        any_of(step->operand_values(), is_in) || any_of(slice, feeds_it))
      slice.insert(step);
  }
  return slice;
}

/// The last store whose variable is also read. With `capture`, another store must keep something of it.
StoreInst *find_update(const Code &code, bool captures) {
  for (Instruction *step : reverse(code)) {
    auto *store = dyn_cast<StoreInst>(step);
    if (!store) continue;
    const SetVector<Instruction *> slice = slice_of(*store, code);
    const auto keeps = [&](Instruction *other) {
      auto *value = isa<StoreInst>(other) ? dyn_cast<Instruction>(other->getOperand(0)) : nullptr;
      return other != store && (other->isTerminator() || (value && slice.contains(value)));
    };
    // The value of a statement expression is kept in a local variable.
    if (slice.empty() && isa<AllocaInst>(store->getPointerOperand())) continue;
    const auto reads_before = [&](const Instruction *other) { return find(code, other) < find(code, store); };
    if (!captures) return slice.empty() ? nullptr : store;
    if (any_of(slice, keeps) && reads_before(slice.front())) return store;
  }
  return nullptr;
}

/// The load that a value is converted from. That of a bit-field's neighbours, at `target`, is passed over.
LoadInst *find_source(Value *value, const Value *target, const Code &code) {
  auto *step = dyn_cast<Instruction>(value);
  if (!step || !is_contained(code, step) || isa<CallInst>(step)) return nullptr;
  if (auto *load = dyn_cast<LoadInst>(step)) return accesses(*load, target, code) ? nullptr : load;
  for (Value *operand : step->operands())
    if (LoadInst *load = find_source(operand, target, code)) return load;
  return nullptr;
}

/// C accesses a complex number part by part, and only its type is a struct with no name.
bool is_complex_part(const Value *address) {
  const auto *part = dyn_cast<GEPOperator>(address);
  const auto *type = part ? dyn_cast<StructType>(part->getSourceElementType()) : nullptr;
  return type && type->isLiteral() && type->getNumElements() == 2 && part->getNumIndices() == 2;
}

bool can_be_repeated(const Instruction &step) {
  const Function *callee = callee_of(step);
  if (!isa<CallInst>(step) || !step.mayWriteToMemory() || isa<IntrinsicInst>(step)) return true;
  // flang does not say that the routines behind its operators and intrinsics have no effects.
  return callee && none_of(callee->getFunctionType()->params(), IsaPred<PointerType>) &&
         !callee->getName().starts_with("_Q") && !callee->getName().ends_with("_") && callee->arg_size() != 0;
}

class Atomic {
public:
  Atomic(const Region &region, AtomicOrdering order)
      : region_(region), order_(order), builder_(region.begin), code_(region.body()) {}

  StringRef make(IsReduction is_reduction) {
    const Pragma::Form form = region_.pragma->form;
    const auto stores = make_filter_range(reverse(code_), IsaPred<StoreInst>);
    if (stores.empty()) return not_a_form;
    auto *last = cast<StoreInst>(*stores.begin());
    if (form == Pragma::Form::read) {
      LoadInst *source = find_source(last->getValueOperand(), last->getPointerOperand(), code_);
      return !source ? not_a_form : is_private(source->getPointerOperand(), is_reduction) ? "" : make_plain(*source);
    }
    StoreInst *store = find_update(code_, form == Pragma::Form::capture);
    // Writing to a bit-field is an update of its word, and flang folds such an update as `x = x .or. .true.` to a
    // write.
    if (!store &&
        (form == Pragma::Form::write || (form == Pragma::Form::update && isa<Constant>(last->getOperand(0))))) {
      const auto shared =
          find_if(stores, [&](Instruction *one) { return !is_private(one->getOperand(1), is_reduction); });
      return shared == stores.end() ? "" : make_plain(**shared);
    }
    if (!store) return not_a_form;
    if (is_private(store->getPointerOperand(), is_reduction)) return "";
    if (form == Pragma::Form::update && bits_in(*store) == 128 && store->getValueOperand()->getType()->isStructTy())
      store = split_complex(*store);
    if (is_complex_part(store->getPointerOperand()))
      return form == Pragma::Form::update ? make_parts(*store) : too_wide;
    return make_update(*store);
  }

private:
  static unsigned bits_in(Instruction &access) {
    return access.getDataLayout().getTypeStoreSizeInBits(getLoadStoreType(&access));
  }

  static bool fits_word(Instruction &access) { return bits_in(access) <= 64 && isPowerOf2_32(bits_in(access)); }

  AtomicOrdering load_order() const { return AtomicCmpXchgInst::getStrongestFailureOrdering(order_); }

  /// Gives a value's bits another type, by way of memory, which serves complex numbers too.
  Value *reinterpret(Value *value, Type *type) {
    if (!value->getType()->isStructTy() && !type->isStructTy()) return builder_.CreateBitOrPointerCast(value, type);
    Value *room = allocate(builder_, 8, Align(8));
    builder_.CreateStore(value, room);
    return builder_.CreateLoad(type, room);
  }

  Value *load_word(Value *address, unsigned bits) {
    LoadInst *load = builder_.CreateAlignedLoad(builder_.getIntNTy(bits), address, Align(bits / 8));
    load->setAtomic(load_order());
    return load;
  }

  StringRef make_plain(Instruction &access) {
    Value *address = getLoadStorePointerOperand(&access);
    if (!fits_word(access) || is_complex_part(address)) return too_wide;
    const unsigned bits = bits_in(access);
    builder_.SetInsertPoint(&access);
    if (isa<LoadInst>(access)) {
      replace(&access, reinterpret(load_word(address, bits), access.getType()));
      return "";
    }
    auto &store = cast<StoreInst>(access);
    store.setOperand(0, reinterpret(store.getValueOperand(), builder_.getIntNTy(bits)));
    store.setAlignment(Align(bits / 8));
    store.setAtomic(order_ == AtomicOrdering::Acquire          ? AtomicOrdering::Monotonic
                    : order_ == AtomicOrdering::AcquireRelease ? AtomicOrdering::Release
                                                               : order_);
    return "";
  }

  /// Rewrites Fortran's accesses to a complex number as C's. Returns the store of the imaginary part.
  StoreInst *split_complex(StoreInst &store) {
    Type *type = store.getValueOperand()->getType();
    for (Instruction *step : slice_of(store, code_)) {
      if (!isa<LoadInst>(step) || !accesses(*step, store.getPointerOperand(), region_.body())) continue;
      builder_.SetInsertPoint(step);
      Value *whole = PoisonValue::get(type);
      for (const unsigned part : {0, 1})
        whole = builder_.CreateInsertValue(
            whole, builder_.CreateLoad(type->getStructElementType(0), part_of(type, step->getOperand(0), part)), part);
      replace(step, whole);
    }
    builder_.SetInsertPoint(&store);
    StoreInst *last = nullptr;
    for (const unsigned part : {0, 1})
      last = builder_.CreateStore(builder_.CreateExtractValue(store.getValueOperand(), part),
                                  part_of(type, store.getPointerOperand(), part));
    store.eraseFromParent();
    for (Instruction *step : region_.body())
      if (isa<ExtractValueInst>(step))
        if (Value *part = simplifyInstruction(step, step->getDataLayout())) replace(step, part);
    code_ = region_.body();
    for (Instruction *step : reverse(code_))
      if (isInstructionTriviallyDead(step)) step->eraseFromParent();
    code_ = region_.body();
    return last;
  }

  /// The builder would fold this away for a global variable.
  Value *part_of(Type *complex, Value *address, unsigned part) {
    return builder_.Insert(
        GetElementPtrInst::CreateInBounds(complex, address, {builder_.getInt32(0), builder_.getInt32(part)}));
  }

  /// The parts of a sum do not depend on each other, so each can be updated by itself.
  StringRef make_parts(StoreInst &imaginary) {
    const auto stores = make_filter_range(reverse(code_), IsaPred<StoreInst>);
    const auto before = std::next(stores.begin());
    if (before == stores.end()) return not_a_form;
    auto &real = cast<StoreInst>(**before);
    const auto only_adds = [&](const StoreInst &own, StoreInst &other) {
      const SetVector<Instruction *> slice = slice_of(own, code_);
      return !slice.empty() && !slice.contains(&other) && all_of(slice, [](const Instruction *step) {
        return isa<LoadInst, StoreInst, CastInst>(step) || step->getOpcode() == Instruction::FAdd ||
               (step->getOpcode() == Instruction::FSub);
      });
    };
    if (!only_adds(real, imaginary) || !only_adds(imaginary, real)) return too_wide;
    if (const StringRef why = make_update(real); !why.empty()) return why;
    code_ = region_.body();
    return make_update(imaginary);
  }

  StringRef make_update(StoreInst &store) {
    if (!fits_word(store)) return too_wide;
    const SetVector<Instruction *> slice = slice_of(store, code_);
    Code loads;
    copy_if(slice, std::back_inserter(loads), [&](Instruction *step) {
      return isa<LoadInst>(step) && accesses(*step, store.getPointerOperand(), code_);
    });
    if (any_of(loads, [&](const Instruction *load) { return load->getType() != getLoadStoreType(&store); }))
      return not_a_form;

    // The rest of the statement runs once, so what depends on the variable is moved down, to where it is first needed.
    Instruction *anchor = *find_if(
        code_, [&](Instruction *step) { return step == &store || (step->isTerminator() && slice.contains(step)); });
    const Code moved(slice.begin(),
                     find_if(slice, [&](const Instruction *step) { return find(code_, step) >= find(code_, anchor); }));
    const DominatorTree before(*store.getFunction());
    if (moved.empty() ||
        any_of(moved, [&](const Instruction *step) { return isa<PHINode>(step) || !before.dominates(step, anchor); }))
      return not_a_form;
    for (Instruction *step : moved) step->moveBefore(*anchor->getParent(), anchor->getIterator());
    code_ = region_.body();
    if (anchor == &store && make_instruction(store, moved, loads)) return "";

    const PostDominatorTree after(*store.getFunction());
    BasicBlock *join = after.findNearestCommonDominator(anchor->getParent(), store.getParent());
    if (!join || (join != store.getParent() && isa<PHINode>(join->front()))) return not_a_form;
    Instruction *end = join == store.getParent() ? store.getNextNode() : &join->front();
    if (!all_of(make_range(find(code_, moved.front()), find(code_, end)),
                [](const Instruction *step) { return can_be_repeated(*step) || is_library_call(*step); }))
      return "it would have to call a function again each time that another index is faster; compute the value first";
    make_loop(store, loads, moved.front(), end);
    return "";
  }

  static bool is_library_call(const Instruction &step) {
    return callee_of(step) && callee_of(step)->getName().starts_with("_FortranA");
  }

  /// Sums, bit operations and exchanges need no loop.
  bool make_instruction(StoreInst &store, const Code &moved, const Code &loads) {
    static const std::map<unsigned, AtomicRMWInst::BinOp> operations{
        {Instruction::Add, AtomicRMWInst::Add},  {Instruction::Sub, AtomicRMWInst::Sub},
        {Instruction::And, AtomicRMWInst::And},  {Instruction::Or, AtomicRMWInst::Or},
        {Instruction::Xor, AtomicRMWInst::Xor},  {Instruction::FAdd, AtomicRMWInst::FAdd},
        {Instruction::FSub, AtomicRMWInst::FSub}};
    Instruction *old = loads.front();
    Value *value = store.getValueOperand(), *operand = value;
    AtomicRMWInst::BinOp operation = AtomicRMWInst::Xchg;
    if (auto *step = dyn_cast<BinaryOperator>(value); step && is_contained(moved, step)) {
      const bool is_first = step->getOperand(0) == old;
      if (!operations.count(step->getOpcode()) || !(is_first || (step->isCommutative() && step->getOperand(1) == old)))
        return false;
      operation = operations.at(step->getOpcode());
      operand = step->getOperand(is_first);
    }
    const bool is_number =
        value->getType()->isIntegerTy() || value->getType()->isFloatTy() || value->getType()->isDoubleTy();
    if (!is_number || is_contained(moved, operand)) return false;
    builder_.SetInsertPoint(moved.front());
    builder_.SetCurrentDebugLocation(store.getDebugLoc());
    if (operation == AtomicRMWInst::Xchg) operand = reinterpret(operand, builder_.getIntNTy(bits_in(store)));
    Value *result =
        reinterpret(builder_.CreateAtomicRMW(operation, old->getOperand(0), operand, {}, order_), old->getType());
    for (Instruction *load : loads) load->replaceAllUsesWith(is_contained(moved, load) ? result : value);
    for (Instruction *load : loads) load->eraseFromParent();
    store.eraseFromParent();
    // A result that nobody reads lets a GPU go on without waiting for it.
    if (auto *step = dyn_cast<BinaryOperator>(value); step && step->use_empty()) step->eraseFromParent();
    return true;
  }

  /// The code from `first` up to `end` works on a copy, until the variable has not changed meanwhile.
  void make_loop(StoreInst &store, const Code &loads, Instruction *first, Instruction *end) {
    const unsigned bits = bits_in(store);
    Value *address = loads.front()->getOperand(0);
    BasicBlock *entry = first->getParent();
    BasicBlock *loop = entry->splitBasicBlock(first, "atomic");
    BasicBlock *tail = end->getParent();
    BasicBlock *done = tail->splitBasicBlock(end, "atomic.done");
    BasicBlock *swap = BasicBlock::Create(store.getContext(), "atomic.swap", store.getFunction(), done);
    const auto go_to = [&](Instruction *place) {
      builder_.SetInsertPoint(place);
      builder_.SetCurrentDebugLocation(store.getDebugLoc());
    };

    go_to(entry->getTerminator());
    Value *copy = allocate(builder_, bits / 8, Align(8), "copy");
    Value *seen = load_word(address, bits);
    go_to(first);
    PHINode *expected = builder_.CreatePHI(seen->getType(), 2, "expected");
    builder_.CreateStore(expected, copy);
    for (Instruction *load : loads) cast<LoadInst>(load)->setAlignment(Align(bits / 8));
    for (Instruction *load : loads) load->setOperand(0, copy);
    store.setAlignment(Align(bits / 8));
    store.setOperand(1, copy);
    for (Instruction *access : concat<Instruction *const>(loads, Code{&store}))
      access->setMetadata(LLVMContext::MD_tbaa, nullptr);

    // A maximum seldom changes, and then the load was all of the operation, unless it must release.
    go_to(tail->getTerminator());
    Value *wanted = builder_.CreateLoad(seen->getType(), copy);
    const bool always = isReleaseOrStronger(order_) && store.getParent() == tail;
    builder_.CreateCondBr(always ? builder_.getFalse() : builder_.CreateICmpEQ(wanted, expected), done, swap);
    tail->getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(swap);
    Value *outcome = builder_.CreateAtomicCmpXchg(address, expected, wanted, {}, order_, load_order());
    expected->addIncoming(seen, entry);
    expected->addIncoming(builder_.CreateExtractValue(outcome, 0), swap);
    builder_.CreateCondBr(builder_.CreateExtractValue(outcome, 1), done, loop);
  }

  const Region &region_;
  const AtomicOrdering order_;
  IRBuilder<> builder_;
  Code code_;
};

} // namespace

StringRef make_atomic(const Region &region, AtomicOrdering order, IsReduction is_reduction) {
  return Atomic(region, order).make(is_reduction);
}

} // namespace oclcc::directives

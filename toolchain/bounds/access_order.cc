// PoCL 3's reordering can harm a kernel only if a work-item comes back to memory that it may have written, and some
// access moves by a few elements from one work-item to the next. Preventing it costs the others their vectorisation.
#include "bounds/bounds.hpp"

#include "link/reach.hpp"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>

namespace oclcc::bounds {
namespace {

constexpr unsigned spir_constant = 2, spir_generic = 4;

/// The name of one of OpenCL C's own functions, which are declared under mangled names; else empty.
std::string builtin_name(const Value *value) {
  const auto *call = dyn_cast<CallInst>(value);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  if (!callee || !callee->isDeclaration() || !callee->getName().starts_with("_Z")) return "";
  return StringRef(demangle(callee->getName())).split('(').first.str();
}

bool takes_pointer(const CallInst &call) {
  return any_of(call.args(), [](const Value *argument) { return argument->getType()->isPointerTy(); });
}

/// A call of anything but arithmetic, work-item functions and barriers counts as a store to any place.
bool is_access(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  if (!call) return instruction.mayReadOrWriteMemory();
  if (call->isLifetimeStartOrEnd() || isa<NoAliasScopeDeclInst>(call)) return false;
  if (takes_pointer(*call) || !call->getCalledFunction()) return true;
  return any_of(Reach(call->getCalledFunction()).functions(), [](const Function *function) {
    return function->isDeclaration() && !function->isIntrinsic() && !function->doesNotAccessMemory() &&
           !is_contained({"_Z7barrierj", "_Z9mem_fencej"}, function->getName());
  });
}

bool may_meet(const Instruction &store, const Instruction &other) {
  const Value *first = getLoadStorePointerOperand(&store), *second = getLoadStorePointerOperand(&other);
  if (!first || !second) return true;
  const unsigned one = first->getType()->getPointerAddressSpace(),
                 another = second->getType()->getPointerAddressSpace();
  if (one != another && one != spir_generic && another != spir_generic) return false;
  const Value *a = getUnderlyingObject(first, 0), *b = getUnderlyingObject(second, 0);
  if (a != b && isa<Argument>(a) && isa<Argument>(b)) return !isIdentifiedObject(a) && !isIdentifiedObject(b);
  return a == b || !isIdentifiedObject(a) || !isIdentifiedObject(b);
}

/// A barrier ends the driver's loop over the work-items.
bool comes_back_to(const Instruction &store) {
  SetVector<const Instruction *> starts;
  starts.insert(store.getNextNode());
  for (size_t next = 0; next < starts.size(); ++next)
    for (const Instruction *at = starts[next]; at && builtin_name(at) != "barrier"; at = at->getNextNode()) {
      if (is_access(*at) && may_meet(store, *at)) return true;
      if (at->isTerminator())
        for (const BasicBlock *block : successors(at)) starts.insert(&block->front());
    }
  return false;
}

/// How far a value moves from one work-item to the next, in one dimension.
class Steps {
public:
  struct Step {
    enum Kind { constant, unknown_to_driver, any } kind;
    std::int64_t size = 0;
    bool is_zero() const { return kind == constant && size == 0; }
  };

  Steps(Function &kernel, ArrayRef<Instruction *> accesses, unsigned dimension)
      : accesses_(accesses), layout_(kernel.getDataLayout()), dimension_(dimension) {
    // The driver may forward a stored id to a load, and may inline a helper that we have not.
    for (const Instruction &instruction : instructions(kernel))
      if (const auto *call = dyn_cast<CallInst>(&instruction);
          is_id(&instruction) || (call && call->getCalledFunction() && !call->getCalledFunction()->isDeclaration()) ||
          (isa<LoadInst>(instruction) && !is_in_argument(cast<LoadInst>(instruction))))
        varying_.insert(&instruction);
    for (size_t next = 0; next < varying_.size(); ++next)
      for (const User *user : varying_[next]->users()) varying_.insert(user);
  }

  Step of(const Value *value) {
    if (!varying_.contains(value)) return {Step::constant};
    if (const auto known = known_.find(value); known != known_.end()) return known->second;
    const Step step = compute(cast<Instruction>(*value));
    return known_[value] = step;
  }

private:
  static bool is_id(const Value *value) {
    const std::string name = builtin_name(value);
    return StringRef(name).ends_with("_id") && name != "get_group_id";
  }

  /// A struct that the kernel takes by value, or a __constant buffer.
  static bool is_in_argument(const LoadInst &load) {
    const auto *argument = dyn_cast<Argument>(getUnderlyingObject(load.getPointerOperand(), 0));
    return argument && (argument->hasByValAttr() || load.getPointerAddressSpace() == spir_constant);
  }

  /// Whether only the launch tells its value. A test for equality would tell it on one branch.
  static bool is_from_launch(const Value *value) {
    if (any_of(value->users(), [](const User *user) {
          return isa<SwitchInst>(user) || (isa<ICmpInst>(user) && cast<ICmpInst>(user)->isEquality());
        }))
      return false;
    if (isa<CastInst>(value)) return is_from_launch(cast<CastInst>(value)->getOperand(0));
    if (const auto *operation = dyn_cast<BinaryOperator>(value);
        operation && is_contained({Instruction::Add, Instruction::Sub, Instruction::Mul}, operation->getOpcode()))
      return is_from_launch(operation->getOperand(isa<Constant>(operation->getOperand(0))));
    return isa<Argument>(value) || builtin_name(value) == "get_global_size";
  }

  static Step sum(Step a, Step b) {
    Step total{std::max(a.kind, b.kind)};
    return AddOverflow(a.size, b.size, total.size) ? Step{Step::any} : total;
  }

  static Step scaled(Step step, std::int64_t factor) {
    return MulOverflow(step.size, factor, step.size) ? Step{Step::any} : step;
  }

  Step product(const Value *moving, const Value *factor) {
    const Step step = of(moving);
    if (!of(factor).is_zero() || step.kind == Step::any) return {Step::any};
    if (const auto *number = dyn_cast<ConstantInt>(factor)) return scaled(step, number->getSExtValue());
    if (step.is_zero()) return step;
    return {is_from_launch(factor) ? Step::unknown_to_driver : Step::any};
  }

  Step compute(const Instruction &instruction) {
    if (const std::string name = builtin_name(&instruction); name == "get_global_id" || name == "get_local_id") {
      const auto *dimension = dyn_cast<ConstantInt>(instruction.getOperand(0));
      return dimension ? Step{Step::constant, dimension->equalsInt(dimension_)} : Step{Step::any};
    }
    const auto operand = [&](unsigned position) { return instruction.getOperand(position); };
    switch (instruction.getOpcode()) {
    case Instruction::Trunc:
    case Instruction::SExt:
    case Instruction::ZExt: return of(operand(0));
    case Instruction::Add: return sum(of(operand(0)), of(operand(1)));
    case Instruction::Sub: return sum(of(operand(0)), scaled(of(operand(1)), -1));
    case Instruction::Mul:
      return of(operand(0)).is_zero() ? product(operand(1), operand(0)) : product(operand(0), operand(1));
    case Instruction::GetElementPtr: {
      Step step = of(operand(0));
      for (auto index = gep_type_begin(instruction); index != gep_type_end(instruction); ++index)
        if (index.isSequential())
          step = sum(step, scaled(of(index.getOperand()), layout_.getTypeAllocSize(index.getIndexedType())));
      return step;
    }
    case Instruction::Load: {
      const Step address = of(operand(0));
      if (address.kind == Step::any || may_be_forwarded(instruction)) return {Step::any};
      return {address.is_zero() ? Step::constant : Step::unknown_to_driver};
    }
    default: return isa<CastInst, BinaryOperator>(instruction) ? mixed(instruction) : Step{Step::any};
    }
  }

  /// Whether the driver may see which integer a load gives.
  bool may_be_forwarded(const Instruction &load) const {
    return !isa<Argument>(getUnderlyingObject(load.getOperand(0), 0)) || any_of(accesses_, [&](Instruction *access) {
      const auto *store = dyn_cast<StoreInst>(access);
      return !isa<LoadInst>(access) && !(store && store->getValueOperand()->getType()->isFPOrFPVectorTy()) &&
             may_meet(*access, load) && isPotentiallyReachable(access, &load);
    });
  }

  /// An operation that we do not follow cannot make a constant step out of an unknown one.
  Step mixed(const Instruction &operation) {
    Step result{Step::constant};
    for (const Value *operand : operation.operand_values())
      if (const Step step = of(operand); step.kind == Step::unknown_to_driver)
        result.kind = step.kind;
      else if (!step.is_zero())
        return {Step::any};
    return result;
  }

  const ArrayRef<Instruction *> accesses_;
  const DataLayout &layout_;
  const unsigned dimension_;
  SetVector<const Value *> varying_;
  DenseMap<const Value *, Step> known_;
};

/// PoCL splits vectors into their elements, and may keep private memory in an array with a row for each work-item.
bool may_be_joined(Instruction &access, Steps &steps) {
  constexpr std::int64_t largest_group = 8; // LLVM's max-interleave-group-factor
  const Value *address = getLoadStorePointerOperand(&access);
  if (!address || isa<AllocaInst>(getUnderlyingObject(address, 0))) return true;
  const Steps::Step step = steps.of(address);
  if (step.kind != Steps::Step::constant) return step.kind == Steps::Step::any;
  const std::int64_t size = access.getDataLayout().getTypeAllocSize(getLoadStoreType(&access)->getScalarType());
  return (step.size > size && step.size <= largest_group * size) ||
         (step.size < -size && step.size >= -largest_group * size);
}

} // namespace

bool is_order_free(Function &kernel) {
  // This keeps the time, and the depth of the recursion, small.
  constexpr size_t most_instructions = 5000;
  if (kernel.getInstructionCount() > most_instructions) return false;
  SmallVector<Instruction *> accesses = all_of_kind(kernel);
  erase_if(accesses, [](const Instruction *instruction) { return !is_access(*instruction); });
  const auto is_revisited = [](const Instruction *access) {
    const std::string name = builtin_name(access);
    if (isa<LoadInst>(access) || StringRef(name).starts_with("vload")) return false;
    return !(isa<StoreInst>(access) || StringRef(name).starts_with("vstore")) || comes_back_to(*access);
  };
  if (none_of(accesses, is_revisited)) return true;
  for (unsigned dimension = 0; dimension < 3; ++dimension)
    if (Steps steps(kernel, accesses, dimension);
        any_of(accesses, [&](Instruction *access) { return may_be_joined(*access, steps); }))
      return false;
  return true;
}

} // namespace oclcc::bounds

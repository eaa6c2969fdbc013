// Indices may run at the same time, but on one thread they have so far run one after the other. This finds the code
// that can tell the difference.
#include "link/adapter.hpp"
#include "support/diagnostics.hpp"
#include "tune/vectorize/lanes.hpp"

namespace oclcc::vectorize {
namespace {

bool is_number(Type *type) {
  return type->isFloatTy() || type->isDoubleTy() || type->isPointerTy() ||
         (type->isIntegerTy() && type->getIntegerBitWidth() <= 128);
}

void check_types(Instruction &instruction) {
  Type *result = instruction.getType();
  const bool fine_result =
      result->isVoidTy() || is_number(result) ||
      (result->isStructTy() && isa<CallInst, AtomicCmpXchgInst>(instruction) && all_of(result->subtypes(), is_number));
  const bool fine_operands = isa<ExtractValueInst>(instruction) || all_of(instruction.operands(), [](Value *value) {
                               return is_number(value->getType()) || isa<BasicBlock>(value);
                             });
  if (!fine_result || !fine_operands) throw Refusal{"it computes with long double, half, vectors or whole structs"};
}

/// A lane that spins until another lets go of a lock would spin for ever.
bool may_be_lock(const Instruction &instruction) {
  return (instruction.isAtomic() || instruction.isVolatile()) && !instruction.use_empty();
}

bool keeps_no_state(const Function &function) {
  return function.onlyReadsMemory() || function.onlyAccessesArgMemory() || function.doesNotReturn() ||
         (function.isIntrinsic() && !function.isTargetIntrinsic()) ||
         is_contained({"sincos", "sincosf", "frexp", "frexpf", "modf", "modff", "lgamma_r", "lgammaf_r", "malloc",
                       "calloc", "realloc", "free", "__muldc3", "__divdc3"},
                      function.getName());
}

class Checker {
public:
  void check_function(Function &function, const LoopInfo *loops) {
    for (Instruction &instruction : instructions(function)) {
      if (is_dead_end(instruction.getParent())) continue;
      if (may_be_lock(instruction) && (!loops || loops->getLoopFor(instruction.getParent())))
        throw Refusal{"a loop or a helper reads an atomic or volatile value, which may be a lock"};
      for (Value *operand : instruction.operands())
        if (auto *constant = dyn_cast<Constant>(operand); constant && constant->isThreadDependent())
          throw Refusal{"it uses a thread-local variable"};
      if (auto *call = dyn_cast<CallBase>(&instruction)) check_call(*call);
    }
  }

private:
  void check_call(CallBase &call) {
    if (call.isInlineAsm()) throw Refusal{"it has inline assembly, or a very large array"};
    Function *callee = callee_of(call);
    if (!callee) throw Refusal{"it calls through a function pointer"};
    const StringRef name = callee->getName();
    if (auto *plain = dyn_cast<CallInst>(&call); plain && !vector_math_name(*plain).empty()) return;
    if (is_requirement(call) || is_inner_loop(*callee)) return;
    if (name == "__oclkit_check_stack" || name.starts_with("__oclkit_heap_") || !seen_.insert(callee).second) return;
    if (!callee->isDeclaration()) return check_function(*callee, nullptr);
    if (name == "__errno_location") throw Refusal{"it uses errno"};
    if (!keeps_no_state(*callee) || name.contains("rounding") || name.contains("fpenv"))
      throw Refusal{"it calls " + in_quotes(name) + ", whose calls must stay in order"};
  }

  SmallPtrSet<Function *, 16> seen_;
};

} // namespace

void refuse_obstacles(Function &body) {
  if (body.hasFnAttribute(workers_attribute)) throw Refusal{"it has a reduction that is large or of variable size"};
  const LoopInfo loops{DominatorTree(body)};
  Checker().check_function(body, &loops);
  for (Instruction &instruction : instructions(body)) {
    if (auto *memory = dyn_cast<AllocaInst>(&instruction); memory && !memory->isStaticAlloca())
      throw Refusal{"it has a variable-length array"};
    if (auto *call = dyn_cast<CallInst>(&instruction); call && (call->canReturnTwice() || call->isInlineAsm()))
      throw Refusal{"it calls setjmp or has inline assembly"};
    check_types(instruction);
  }
}

} // namespace oclcc::vectorize

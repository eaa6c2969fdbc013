// A driver builds a kernel at its first launch, in a time that grows with the code, and faster than that with the
// length of one function. So in a large kernel a call is inlined only if it is cheap, whatever the source asks for, and
// a long function stays apart even from its only caller.
#include "tune/compact.hpp"

#include "link/reach.hpp"

#include <llvm/Transforms/Utils/LoopUtils.h>

namespace oclcc::tune {
namespace {

constexpr const char *compact = "oclkit-compact";

/// In instructions. A driver builds a kernel below this in a second or two.
constexpr size_t large_kernel = 4000;
/// Beside this many instructions, the cost of a call is small.
constexpr size_t long_function = 200;
/// What inlining a call may add, in the units of LLVM's inliner: 5 for an instruction. Its own limit is 225.
constexpr unsigned threshold_in_loop = 100, threshold_elsewhere = 30;

bool is_float_work(const Instruction &instruction) {
  return isa<BinaryOperator, UnaryOperator, CallInst>(instruction) && instruction.getType()->isFPOrFPVectorTy();
}

void set_thresholds(Function &function) {
  const LoopInfo loops{DominatorTree(function)};
  for (CallInst *call : all_of_kind<CallInst>(function)) {
    if (isa<IntrinsicInst>(call)) continue;
    const unsigned threshold = loops.getLoopFor(call->getParent()) ? threshold_in_loop : threshold_elsewhere;
    call->addFnAttr(Attribute::get(call->getContext(), "function-inline-threshold", std::to_string(threshold)));
  }
}

/// Such as the loop that the lowering makes of a recursion.
bool serves_only_compact_code(const Function &function) {
  return !function.use_empty() && all_of(function.users(), [](const User *user) {
    return isa<CallInst>(user) && is_compact(*cast<CallInst>(user)->getFunction());
  });
}

} // namespace

bool should_compact(ArrayRef<Function *> roots, const Choices &choices) {
  size_t size = 0, float_work = 0;
  for (const Function *function : Reach(roots).functions()) {
    size += function->getInstructionCount();
    float_work += count_if(instructions(*function), is_float_work);
  }
  if (size <= large_kernel) {
    choices.missed(Transformation::compact, "it has only " + Twine(size) + " instructions");
    return false;
  }
  // Such code is fast only while its vectors and small matrices stay in registers.
  if (8 * float_work >= size) {
    choices.missed(Transformation::compact, "much of it is floating-point arithmetic");
    return false;
  }
  return choices.allows(Transformation::compact);
}

void simplify_compactly(Module &module, ArrayRef<Function *> functions, unsigned level, PassOptions passes) {
  for (Function *function : functions) {
    function->addFnAttr(compact);
    function->removeFnAttr(Attribute::AlwaysInline);
    set_thresholds(*function);
  }
  passes.after_simplifying = [](Function &function) {
    if (is_compact(function) && function.getInstructionCount() > long_function) function.addFnAttr(Attribute::NoInline);
  };
  simplify(module, level, passes);
  // The targets' optimisers, and the driver's, would inline what is left.
  for (Function &function : module)
    if (is_compact(function)) function.addFnAttr(Attribute::NoInline);
}

bool is_compact(const Function &function) { return function.hasFnAttribute(compact); }

void keep_loops_rolled(Module &module) {
  for (Function &function : module) {
    if (function.isDeclaration() || (!is_compact(function) && !serves_only_compact_code(function))) continue;
    function.addFnAttr(Attribute::OptimizeForSize);
    const LoopInfo loops{DominatorTree(function)};
    for (Loop *loop : loops.getLoopsInPreorder())
      if (hasUnrollTransformation(loop) == TM_Unspecified) loop->setLoopAlreadyUnrolled();
  }
}

} // namespace oclcc::tune

// Brings a kernel's scalar code into the form that the later steps expect.
#include "support/diagnostics.hpp"
#include "tune/vectorize/steps.hpp"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Scalar/Scalarizer.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace oclcc::vectorize {
namespace {

/// A larger gang would take too long to compile. Each block's mask may live through all the others.
constexpr unsigned most_instructions = 3000, most_blocks = 600;
/// For code with hardly a branch, the time grows only in proportion.
constexpr unsigned most_straight_instructions = 16000, few_blocks = 16;

bool is_worth_inlining(const CallInst &call) {
  Function *callee = call.getCalledFunction();
  return callee && !callee->isDeclaration() && !callee->isVarArg() && !call.isNoInline() && !call.doesNotReturn() &&
         !callee->getName().starts_with("__oclkit_check") && isInlineViable(*callee).isSuccess() &&
         // Recursion and large frames check the stack, and keep frames of their own.
         none_of(all_of_kind<CallInst>(*callee), [](CallInst *inner) {
           return callee_of(*inner) && callee_of(*inner)->getName() == "__oclkit_check_stack";
         });
}

bool inline_helpers(Function &body) {
  unsigned size = body.getInstructionCount();
  if (size > (body.size() <= few_blocks ? most_straight_instructions : most_instructions))
    throw Refusal{"it is too large"};
  bool inlined = false;
  SmallVector<CallInst *> calls = all_of_kind<CallInst>(body);
  for (size_t next = 0; next < calls.size(); ++next) {
    if (!is_worth_inlining(*calls[next])) continue;
    const unsigned more = calls[next]->getCalledFunction()->getInstructionCount();
    InlineFunctionInfo info;
    if (size + more > most_instructions || !InlineFunction(*calls[next], info).isSuccess()) continue;
    size += more;
    inlined = true;
    for (CallBase *call : info.InlinedCallSites)
      if (auto *plain = dyn_cast<CallInst>(call)) calls.push_back(plain);
  }
  return inlined;
}

void remove_hints(Function &body) {
  for (IntrinsicInst *call : all_of_kind<IntrinsicInst>(body))
    if ((call->isAssumeLikeIntrinsic() && call->getType()->isVoidTy()) || call->getIntrinsicID() == Intrinsic::prefetch)
      call->eraseFromParent();
}

/// LLVM writes `i < 0 ? i + n : i` as `i + (i < 0 ? n : 0)`, which hides that the result has the stride of `i`.
void expose_wrapped_indices(Function &body) {
  using namespace PatternMatch;
  for (BinaryOperator *sum : all_of_kind<BinaryOperator>(body))
    for (const unsigned side : {0, 1}) {
      const bool adds = sum->getOpcode() == Instruction::Add;
      if (!adds && (side == 1 || sum->getOpcode() != Instruction::Sub)) break;
      Value *index = sum->getOperand(side), *term = sum->getOperand(1 - side), *tested = nullptr, *size = nullptr;
      auto *choice = dyn_cast<SelectInst>(term);
      if (choice && isa<ICmpInst>(choice->getCondition()) &&
          (match(choice->getTrueValue(), m_Zero()) || match(choice->getFalseValue(), m_Zero())))
        tested = cast<ICmpInst>(choice->getCondition())->getOperand(0);
      else if (!match(term, m_c_And(m_AShr(m_Value(tested), m_SpecificInt(sum->getType()->getScalarSizeInBits() - 1)),
                                    m_Value(size))))
        continue;
      if (!is_computed_from(
              index, [&](const Value *part) { return part == tested; }, false, 4) &&
          !is_computed_from(tested, [&](const Value *part) { return part == index; }, false, 4))
        continue;
      IRBuilder<> builder(sum);
      const auto moved = [&](Value *by) {
        return match(by, m_Zero()) ? index : builder.CreateBinOp(sum->getOpcode(), index, by);
      };
      Value *condition = size ? builder.CreateIsNeg(tested) : choice->getCondition();
      Value *yes = moved(size ? size : choice->getTrueValue());
      replace(sum, builder.CreateSelect(condition, yes, size ? index : moved(choice->getFalseValue())));
      break;
    }
}

void run_on(Function &body, function_ref<void(PassBuilder &, FunctionPassManager &)> add_passes) {
  PassBuilder builder;
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  // No pass may bring in a library call, since the user may have defined its name.
  TargetLibraryInfoImpl library{Triple(body.getParent()->getTargetTriple())};
  library.disableAllFunctions();
  functions.registerPass([&] { return TargetLibraryAnalysis(library); });
  builder.registerModuleAnalyses(modules);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  FunctionPassManager passes;
  add_passes(builder, passes);
  passes.run(body, functions);
}

} // namespace

Function *copy_item(Function &item) {
  IRBuilder<> types(item.getContext());
  SmallVector<Type *> parameters(item.getFunctionType()->params());
  parameters.append(2, types.getInt64Ty());
  Function *body = Function::Create(FunctionType::get(types.getInt1Ty(), parameters, false),
                                    GlobalValue::InternalLinkage, item.getName() + ".gang", item.getParent());
  ValueToValueMapTy map;
  for (auto [old, copy] : zip(item.args(), body->args())) map[&old] = &copy;
  SmallVector<ReturnInst *> returns;
  CloneFunctionInto(body, &item, map, CloneFunctionChangeType::GlobalChanges, returns);
  // What was inferred of one index, such as the bytes that it reaches, does not hold for several.
  body->setAttributes({});
  for (const Attribute attribute : item.getAttributes().getFnAttrs())
    if (attribute.isStringAttribute()) body->addFnAttr(attribute);
  for (const Argument &parameter : item.args())
    if (parameter.hasNoAliasAttr()) body->addParamAttr(parameter.getArgNo(), Attribute::NoAlias);
  body->setDoesNotThrow();
  body->setDSOLocal(true);
  for (ReturnInst *old : returns) replace(old, IRBuilder<>(old).CreateRet(types.getTrue()));
  return body;
}

void run_function_passes(Function &body, StringRef pipeline) {
  run_on(body, [&](PassBuilder &builder, FunctionPassManager &passes) {
    if (Error error = builder.parsePassPipeline(passes, pipeline)) fail(toString(std::move(error)));
  });
}

void flatten(Function &body, bool simplify) {
  simplify |= inline_helpers(body);
  for (BasicBlock &block : body)
    if (block.hasAddressTaken() || !isa<BranchInst, SwitchInst, ReturnInst, UnreachableInst>(block.getTerminator()))
      throw Refusal{isa<InvokeInst>(block.getTerminator()) ? "an exception may unwind it" : "it has a computed goto"};
  remove_hints(body);
  // What __builtin_constant_p asks, as std::advance does, is as well known now as it will ever be.
  simplify |= any_of(all_of_kind<IntrinsicInst>(body),
                     [](IntrinsicInst *call) { return call->getIntrinsicID() == Intrinsic::is_constant; });
  if (simplify)
    run_function_passes(
        body,
        "lower-constant-intrinsics,sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(licm),"
        "loop(indvars,loop-unroll-full),sroa,gvn,instcombine<no-verify-fixpoint>,simplifycfg");
  run_on(body, [](PassBuilder &, FunctionPassManager &passes) {
    ScalarizerPass scalarizer;
    scalarizer.setScalarizeLoadStore(true);
    passes.addPass(std::move(scalarizer));
  });
  expose_wrapped_indices(body);
  run_function_passes(body, "instsimplify,adce,lower-switch,mergereturn");
  if (body.size() > most_blocks) throw Refusal{"it is too large"};
  if (is_irreducible(body)) run_function_passes(body, fix_irreducible);
  run_function_passes(body, "loop-simplify");
  EliminateUnreachableBlocks(body);
  remove_hints(body);
}

void close_loops(Function &body) {
  DominatorTree dominators(body);
  LoopInfo loops(dominators);
  for (Loop *loop : SmallVector<Loop *>(loops.begin(), loops.end()))
    simplifyLoop(loop, &dominators, &loops, nullptr, nullptr, nullptr, false);
  for (Loop *loop : loops) formLCSSARecursively(*loop, dominators, &loops, nullptr);
  for (const Loop *loop : loops.getLoopsInPreorder())
    if (!loop->isLoopSimplifyForm()) throw Refusal{"a loop has an unusual form"};
}

void widen_index_arithmetic(const Shapes &shapes, Function &body) {
  const auto has_stride = [](Shape shape) { return shape.stride != 0; };
  const std::function<Value *(IRBuilderBase &, Value *, Type *, unsigned)> extend =
      [&](IRBuilderBase &builder, Value *value, Type *type, unsigned depth) -> Value * {
    auto *operation = dyn_cast<BinaryOperator>(value);
    const Shape shape = shapes[value];
    if (!operation || !has_stride(shape) || depth == 6) return builder.CreateSExt(value, type);
    const auto *bits = dyn_cast<PossiblyDisjointInst>(operation);
    if (bits ? !bits->isDisjoint() : !isa<OverflowingBinaryOperator>(operation) || !operation->hasNoSignedWrap())
      return builder.CreateSExt(value, type);
    Value *left = extend(builder, operation->getOperand(0), type, depth + 1);
    Value *right = extend(builder, operation->getOperand(1), type, depth + 1);
    return builder.CreateBinOp(bits ? Instruction::Add : operation->getOpcode(), left, right);
  };
  SmallVector<std::pair<Instruction *, Value *>> changes;
  for (CastInst *cast : all_of_kind<CastInst>(body))
    if ((isa<SExtInst>(cast) || (isa<ZExtInst>(cast) && cast->hasNonNeg())) && cast->getType()->isIntegerTy(64) &&
        has_stride(shapes[cast->getOperand(0)])) {
      IRBuilder<> builder(cast);
      changes.emplace_back(cast, extend(builder, cast->getOperand(0), cast->getType(), 0));
    }
  SmallVector<WeakTrackingVH> unused;
  for (const auto &[old, value] : changes) {
    old->replaceAllUsesWith(value);
    unused.push_back(old);
  }
  RecursivelyDeleteTriviallyDeadInstructions(unused);
}

} // namespace oclcc::vectorize

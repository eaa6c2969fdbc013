#include "tune/tile/open_loop.hpp"

#include "tune/evolution.hpp"

#include <llvm/Transforms/Utils/CodeExtractor.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace oclcc::tile {
namespace {

const Argument *parameter_behind(const SCEV *count) {
  if (const auto *plain = dyn_cast<SCEVUnknown>(count)) return dyn_cast<Argument>(plain->getValue());
  if (!isa<SCEVCastExpr, SCEVAddExpr, SCEVMinMaxExpr>(count)) return nullptr;
  SmallVector<const SCEV *> variables(count->operands());
  erase_if(variables, [](const SCEV *part) { return isa<SCEVConstant>(part); });
  return variables.size() == 1 ? parameter_behind(variables[0]) : nullptr;
}

} // namespace

std::optional<OpenLoop> OpenLoop::open(BasicBlock &header, const Survey &survey) {
  Function &function = *header.getParent();
  OpenLoop result;
  SmallVector<std::pair<PHINode *, Value *>> steps;
  BasicBlock *exit = nullptr;
  {
    Evolution evolution(function);
    ScalarEvolution &scalars = evolution.scalars;
    const Loop &loop = *evolution.loops.getLoopFor(&header);
    if (!loop.isLoopSimplifyForm() || loop.getExitingBlock() != loop.getLoopLatch()) return std::nullopt;
    result.preheader = loop.getLoopPreheader();
    result.latch = loop.getLoopLatch();
    exit = loop.getExitBlock();
    Instruction *start = result.preheader->getTerminator();
    const SCEV *repeats = scalars.getBackedgeTakenCount(&loop);
    SCEVExpander expander = make_expander(scalars);
    if (isa<SCEVCouldNotCompute>(repeats) || !expander.isSafeToExpandAt(repeats, start) || !survey.is_bounded(&header))
      return std::nullopt;
    Type *number = Type::getInt32Ty(function.getContext());
    const SCEV *count = scalars.getAddExpr(scalars.getTruncateOrZeroExtend(repeats, number), scalars.getOne(number));
    result.count = expander.expandCodeFor(count, number, start);
    result.length = Evolution::constant(count);
    result.length_parameter = parameter_behind(repeats);
    result.is_ragged = survey.varies(cast<BranchInst>(result.latch->getTerminator())->getCondition());
    result.blocks.insert(loop.block_begin(), loop.block_end());
    for (PHINode &phi : header.phis()) {
      const auto *moving =
          scalars.isSCEVable(phi.getType()) ? dyn_cast<SCEVAddRecExpr>(scalars.getSCEV(&phi)) : nullptr;
      const SCEV *step = moving && moving->getLoop() == &loop && moving->isAffine() ? moving->getOperand(1) : nullptr;
      const bool is_known = step && expander.isSafeToExpandAt(step, start);
      steps.emplace_back(&phi, is_known ? expander.expandCodeFor(step, step->getType(), start) : nullptr);
    }
  }

  result.counter = result.add_parameter(result.count->getType());
  IRBuilder<> before(result.preheader->getTerminator()), first(&header, header.getFirstNonPHIIt());
  BranchInst *leave = BranchInst::Create(exit);
  Value *test = cast<BranchInst>(result.latch->getTerminator())->getCondition();
  ReplaceInstWithInst(result.latch->getTerminator(), leave);
  first.SetInsertPoint(&header, header.getFirstNonPHIIt());
  IRBuilder<> last(leave);
  for (const auto &[phi, step] : steps) {
    Value *start = phi->getIncomingValueForBlock(result.preheader);
    if (step) {
      Value *distance = first.CreateMul(first.CreateZExtOrTrunc(result.counter, step->getType()), step);
      replace(phi,
              start->getType()->isPointerTy() ? first.CreatePtrAdd(start, distance) : first.CreateAdd(start, distance));
      continue;
    }
    AllocaInst *place = allocate(before, phi->getType(), phi->getName());
    before.CreateStore(start, place);
    const Carried &variable =
        result.carried.emplace_back(Carried{place, first.CreateLoad(phi->getType(), place),
                                            last.CreateStore(phi->getIncomingValueForBlock(result.latch), place)});
    replace(phi, variable.before);
  }
  for (PHINode &phi : make_early_inc_range(exit->phis())) {
    Value *value = phi.getIncomingValue(0);
    const auto *kept =
        find_if(result.carried, [&](const Carried &one) { return one.after->getValueOperand() == value; });
    AllocaInst *place = kept != result.carried.end() ? kept->place : allocate(before, phi.getType(), phi.getName());
    if (kept == result.carried.end()) last.CreateStore(value, place);
    replace(&phi, IRBuilder<>(exit, exit->getFirstNonPHIIt()).CreateLoad(phi.getType(), place));
  }
  if (auto *unused = dyn_cast<Instruction>(test); unused && unused->use_empty() && isa<CmpInst>(unused))
    unused->eraseFromParent();
  return result;
}

Instruction *OpenLoop::add_parameter(Type *type) {
  return IRBuilder<>(preheader->getTerminator()).Insert(new FreezeInst(PoisonValue::get(type)));
}

CallInst *OpenLoop::outline() {
  Function &function = *preheader->getParent();
  Function *body = CodeExtractor(blocks.getArrayRef()).extractCodeRegion(CodeExtractorAnalysisCache(function));
  auto *call = cast<CallInst>(body->user_back());
  for (IntrinsicInst *mark : all_of_kind<IntrinsicInst>(function))
    if (mark->isLifetimeStartOrEnd()) mark->eraseFromParent();
  body->setAttributes({});
  return call;
}

SmallVector<Value *> OpenLoop::arguments(const CallInst &call, const Rebuilt &given) {
  return map_to_vector(call.args(), [&](Value *argument) {
    Value *other = given.lookup(argument);
    return other ? other : argument;
  });
}

} // namespace oclcc::tile

// A stencil tests for the edges of its grid, and nearly all indices are far from them. Without those tests, neighbours
// can share their loads.
#include "tune/jam.hpp"
#include "tune/tile/steps.hpp"

namespace oclcc::tile {
namespace {

/// The loads that are made only if a branch goes to one side.
size_t loads_behind(const BasicBlockEdge &edge, const DominatorTree &dominators) {
  return count_if(instructions(*edge.getStart()->getParent()), [&](const Instruction &step) {
    return isa<LoadInst>(step) && dominators.dominates(edge, step.getParent());
  });
}

} // namespace

Function *take_usual_way(Item &item) {
  Function &body = item.function();
  IRBuilder<> builder(body.getContext());
  Function *test = Function::Create(FunctionType::get(builder.getInt1Ty(), body.getFunctionType()->params(), false),
                                    GlobalValue::InternalLinkage, "is_usual", item.module());
  builder.SetInsertPoint(BasicBlock::Create(body.getContext(), "start", test));
  Rebuilt known;
  for (auto [own, tested] : zip(body.args(), test->args())) known[&own] = &tested;
  SmallVector<Value *> indices;
  for (unsigned dimension = 0; dimension < item.indices(); ++dimension)
    indices.push_back(item.part(dimension, Part::index));
  const DenseSet<const Value *> varying = tune::dependents_of(body, indices);

  const DominatorTree dominators(body);
  Value *holds = builder.getTrue();
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&body)) {
    auto *branch = dyn_cast<BranchInst>(block->getTerminator());
    if (!branch || !varying.contains(branch) || !comes_from_parameters(branch->getCondition(), body.arg_size()))
      continue;
    const auto weight = [&](unsigned side) { return loads_behind({block, branch->getSuccessor(side)}, dominators); };
    if (weight(0) == weight(1)) continue;
    const bool taken = weight(0) > weight(1);
    Value *condition =
        builder.CreateFreeze(rebuild(builder, branch->getCondition(), known, [](Value *) { return nullptr; }));
    holds = builder.CreateAnd(taken ? condition : builder.CreateNot(condition), holds);
    branch->setCondition(builder.getInt1(taken));
  }
  builder.CreateRet(holds);
  for (Instruction &step : instructions(*test)) step.dropPoisonGeneratingAnnotations();
  if (!isa<Constant>(holds)) tidy(body, "simplifycfg,early-cse");
  return test;
}

} // namespace oclcc::tile

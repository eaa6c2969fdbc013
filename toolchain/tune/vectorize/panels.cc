// What a loop loads for one strip of the first index, whatever the second is, gets copied once into consecutive
// memory, the panel. Each tile of the strip then reads it from there, without gaps and already transposed.
#include "tune/vectorize/addresses.hpp"
#include "tune/vectorize/steps.hpp"

#include <llvm/Analysis/PostDominators.h>

namespace oclcc::vectorize {
namespace {

struct PanelUser {
  ValueToValueMapTy map;
  Function *function;

  explicit PanelUser(Function &item) : function(CloneFunction(&item, map)) {
    IRBuilder<> types(item.getContext());
    function = append_parameters(*function, {types.getPtrTy(), types.getInt64Ty()});
  }

  /// Both functions make the loads in the same sequence, so the position in the panel is a running count.
  void visit(ArrayRef<LoadInst *> loads, unsigned width, function_ref<void(LoadInst &, Value *place, Value *end)> act) {
    IRBuilder<> builder(&*function->front().getFirstNonPHIOrDbgOrAlloca());
    Argument *panel = function->getArg(function->arg_size() - 2);
    Value *used = allocate(builder, builder.getInt64Ty(), "used");
    builder.CreateStore(builder.getInt64(0), used);
    Value *lane = builder.CreateSub(function->getArg(0), std::next(panel));
    for (LoadInst *old : loads) {
      auto *load = cast<LoadInst>(map[old]);
      builder.SetInsertPoint(load);
      Value *start = builder.CreateLoad(builder.getInt64Ty(), used);
      Value *end = builder.CreateAdd(start, builder.getInt64(access_size(*load) * width));
      builder.CreateStore(end, used);
      act(*load, builder.CreateGEP(load->getType(), builder.CreatePtrAdd(panel, start), lane), end);
    }
    promote_variables(*function);
  }
};

/// Leaves only what is the same for all values of the second index.
void remove_own_work(Function &item) {
  const Shapes down(item, varying_with(item, 1));
  const PostDominatorTree joins(item);
  SmallVector<std::pair<BasicBlock *, BasicBlock *>> shortcuts;
  for (BasicBlock &block : item)
    if (down.parts(&block)) shortcuts.emplace_back(&block, joins[&block]->getIDom()->getBlock());
  for (Instruction *step : all_of_kind(item))
    if (step->mayHaveSideEffects() && !is_requirement(*step))
      replace(step, step->use_empty() ? nullptr : PoisonValue::get(step->getType()));
  for (const auto &[from, to] : shortcuts) {
    for (BasicBlock *next : successors(from)) next->removePredecessor(from, true);
    for (PHINode &phi : to->phis()) phi.addIncoming(PoisonValue::get(phi.getType()), from);
    ReplaceInstWithInst(from->getTerminator(), BranchInst::Create(to));
  }
}

} // namespace

DenseSet<const BasicBlock *> blocks_of_some_lanes(const Shapes &shapes, Function &item) {
  const PostDominatorTree joins(item);
  DenseSet<const BasicBlock *> found;
  for (BasicBlock &block : item) {
    if (!shapes.parts(&block)) continue;
    df_iterator_default_set<BasicBlock *> seen;
    if (BasicBlock *join = joins[&block]->getIDom()->getBlock()) seen.insert(join);
    for (BasicBlock *next : successors(&block))
      for (BasicBlock *inside : depth_first_ext(next, seen)) found.insert(inside);
  }
  return found;
}

std::pair<Function *, Function *> split_off_panel(Function &item, ArrayRef<LoadInst *> loads, unsigned width) {
  PanelUser writer(item), reader(item);
  remove_own_work(*writer.function);
  writer.visit(loads, width, [](LoadInst &load, Value *place, Value *end) {
    IRBuilder<> builder(load.getNextNode());
    emit_requirement(builder, builder.CreateICmpULE(end, builder.getInt64(panel_bytes)));
    redirect_to_whole(*builder.CreateStore(&load, place), place);
  });
  reader.visit(loads, width, [](LoadInst &load, Value *place, Value *) { redirect_to_whole(load, place); });
  for (Function *function : {writer.function, reader.function}) {
    EliminateUnreachableBlocks(*function);
    run_function_passes(*function, "adce,loop(loop-deletion),simplifycfg");
  }
  return {writer.function, reader.function};
}

} // namespace oclcc::vectorize

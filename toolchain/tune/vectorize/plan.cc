#include "tune/vectorize/plan.hpp"

#include "tune/vectorize/addresses.hpp"
#include "tune/vectorize/steps.hpp"

#include <llvm/Transforms/Utils/LoopUtils.h>

namespace oclcc::vectorize {
namespace {

using tune::Transformation;

/// Unrolled, a loop whose length differs from index to index has two unpredictable ends instead of one.
void keep_ragged_loops_rolled(Function &item) {
  const Shapes shapes(item, {{item.getArg(0), {Shape::strided, 1}}});
  for (Loop *loop : shapes.schedule().loops().getLoopsInPreorder())
    if (shapes.parts(loop)) addStringMetadataToLoop(loop, "llvm.loop.unroll.runtime.disable", 1);
}

/// The parameter that an access goes through; null for private and global variables; nothing if it is not known.
std::optional<const Argument *> parameter_behind(const Instruction &access) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(getLoadStorePointerOperand(&access), objects, nullptr, 0);
  if (!all_of(objects, IsaPred<Argument, AllocaInst, GlobalVariable>)) return std::nullopt;
  return dyn_cast<Argument>(objects[0]);
}

/// Whether a store to one buffer holds back a load from another, in a loop or among the members of a struct.
bool gains_from_disjoint_buffers(Function &item, const format::Kernel &kernel) {
  const LoopInfo loops{DominatorTree(item)};
  SmallPtrSet<const Argument *, 8> buffers;
  bool gains = false;
  for (BasicBlock &block : item) {
    DenseMap<const Argument *, bool> followed_by_other;
    for (Instruction &step : block) {
      if (!isa<LoadInst, StoreInst>(step)) {
        if (step.mayReadOrWriteMemory() && !is_dead_end(&block) && !isa<MemSetInst>(step)) return false;
        continue;
      }
      const std::optional<const Argument *> found = parameter_behind(step);
      if (!found) return false;
      if (!*found || kernel.parameters[(*found)->getArgNo()].role != format::Role::buffer) continue;
      buffers.insert(*found);
      for (auto &[stored, followed] : followed_by_other) followed |= stored != *found;
      if (isa<LoadInst>(step)) continue;
      // The launch lets buffers overlap that are declared const.
      if (kernel.parameters[(*found)->getArgNo()].read_only) return false;
      gains |= loops.getLoopFor(&block) || std::exchange(followed_by_other[*found], false);
    }
  }
  return gains && buffers.size() > 1;
}

bool may_be_reordered(const Instruction &step) { return isa<FPMathOperator>(step) && step.hasAllowReassoc(); }

/// About what the accesses cost with lanes along an index.
double access_cost_along(Function &item, unsigned index) {
  const Shapes shapes(item, varying_with(item, index));
  double cost = 0;
  for (Instruction &access : instructions(item))
    if (Value *pointer = getLoadStorePointerOperand(&access);
        pointer && !isa<AllocaInst>(getUnderlyingObject(pointer, 0)))
      cost += frequency(shapes, *access.getParent()) *
              (!is_scattered(shapes, access)                                            ? 1
               : shapes[pointer].is_strided() && std::abs(shapes[pointer].stride) <= 64 ? 2
                                                                                        : 4);
  return cost;
}

class Planner {
public:
  Planner(Function &item, const format::Kernel &kernel, const Request &request, const tune::Choices &choices)
      : original_(item), kernel_(kernel), request_(request), choices_(choices) {
    ValueToValueMapTy map;
    plan_.item = CloneFunction(&item, map);
    request_.row_blocks = choices.allows(Transformation::row_blocks);
    request_.wide_accesses = choices.allows(Transformation::wide_accesses);
  }

  Plan make(bool buffers_are_disjoint) {
    try {
      transform(buffers_are_disjoint);
    } catch (const Refusal &refusal) {
      plan_.gang.remark = refusal.reason;
    }
    report();
    if (plan_.gang.function || plan_.tile.gang.function || inner_loops_ != 0) return plan_;
    plan_.item->eraseFromParent();
    if (plan_.gang.is_slower) keep_ragged_loops_rolled(original_);
    return {&original_};
  }

private:
  void transform(bool buffers_are_disjoint) {
    Function &item = *plan_.item;
    flatten(item);
    refuse_obstacles(item);
    unroll_short_loops(item);
    if (buffers_are_disjoint && gains_from_disjoint_buffers(item, kernel_)) {
      for (auto [parameter, argument] : zip(kernel_.parameters, item.args()))
        if (parameter.role == format::Role::buffer) argument.addAttr(Attribute::NoAlias);
      flatten(item, true);
      plan_.needs_disjoint_buffers = true;
    }
    // The runtime cuts a range with reductions in a way of its own, and jammed gangs would share their accumulators.
    const bool has_reductions = kernel_.partial_size != 0;
    if (!has_reductions && kernel_.index_count() > 1 && choices_.allows(Transformation::interchange)) interchange();
    const bool may_jam = !has_reductions && choices_.allows(Transformation::jam);
    if (may_jam && kernel_.index_count() > 1) jam_some_rows();
    if (has_loops(item) && choices_.allows(Transformation::reuse))
      if (const unsigned calls = reuse_calls(item); calls != 0)
        choices_.did(Transformation::reuse, counted(calls, "call") + " that the next loop would repeat");
    // A row that several indices share is better loaded once for all of them.
    if (!plan_.tile.gang.function && choices_.allows(Transformation::inner_loops)) vectorize_inner_loops();
    // Single gangs take over whole tiles, which should fill their lanes.
    Request single = request_;
    if (plan_.tile.gang.function) single.width = plan_.tile.gang.width;
    plan_.gang = make_gang(item, kernel_, single);
    // The baseline's code may reorder in another way, and where the runtime cuts a range must not show in the results.
    if (inner_loops_ != 0 || any_of(instructions(item), may_be_reordered)) plan_.gang.shortest_row = 0;
    if (may_jam && plan_.gang.function && !plan_.tile.gang.function && inner_loops_ == 0 && has_loops(item))
      if (Tile wide = jam_gangs(item, kernel_.index_count(), request_); !wide.remark.empty()) plan_.tile = wide;
    if (may_jam && !plan_.tile.gang.function)
      choices_.missed(Transformation::jam, plan_.tile.remark.empty()
                                               ? "neighbouring indices have too few loads or cache lines in common"
                                               : plan_.tile.remark);
  }

  void swap_indices(unsigned a, unsigned b) {
    Argument *first = plan_.item->getArg(a), *second = plan_.item->getArg(b);
    const SmallVector<Use *> uses(make_pointer_range(first->uses()));
    second->replaceAllUsesWith(first);
    for (Use *use : uses) use->set(second);
    const AttributeList attributes = plan_.item->getAttributes();
    for (const auto &[to, from] : {std::pair(a, b), std::pair(b, a)}) {
      plan_.item->removeParamAttr(to, Attribute::Range);
      plan_.item->addParamAttrs(to, AttrBuilder(first->getContext(), attributes.getParamAttrs(from)));
    }
    std::swap(plan_.dimensions[a], plan_.dimensions[b]);
  }

  void interchange() {
    unsigned best = 0;
    double least = 0.75 * access_cost_along(*plan_.item, 0);
    for (unsigned index = 1; index < kernel_.index_count(); ++index)
      if (const double cost = access_cost_along(*plan_.item, index); cost < least) best = index, least = cost;
    if (best == 0) return choices_.missed(Transformation::interchange, "the first index has the shortest strides");
    swap_indices(0, best);
    // Of three, the one with the longest strides is then the outermost.
    if (best == 2 && access_cost_along(*plan_.item, 2) < access_cost_along(*plan_.item, 1)) swap_indices(1, 2);
  }

  void jam_some_rows() {
    const bool may_copy = choices_.allows(Transformation::tile);
    plan_.tile = jam_rows(*plan_.item, kernel_.index_count(), request_, may_copy);
    if (kernel_.index_count() < 3 || plan_.tile.gang.function) return;
    swap_indices(1, 2);
    plan_.tile = jam_rows(*plan_.item, kernel_.index_count(), request_, may_copy);
    if (!plan_.tile.gang.function) swap_indices(1, 2);
  }

  void vectorize_inner_loops() {
    std::string why;
    inner_loops_ = give_rows_lanes(*plan_.item, request_, why);
    if (inner_loops_ != 0)
      choices_.did(Transformation::inner_loops, counted(inner_loops_, "loop") + " with a round in each lane");
    if (!why.empty()) choices_.missed(Transformation::inner_loops, why);
  }

  static std::string counted(unsigned count, const Twine &thing) {
    return (Twine(count) + " " + thing + (count == 1 ? "" : "s")).str();
  }

  void report() const {
    const Tile &tile = plan_.tile;
    const Gang &gang = plan_.gang.function || !tile.gang.function ? plan_.gang : tile.gang;
    if (!gang.function) {
      if (inner_loops_ == 0)
        choices_.missed(Transformation::vectorize, gang.remark);
      else
        choices_.did(Transformation::vectorize, "one index at a time, along its rows");
      return;
    }
    choices_.did(Transformation::vectorize, gang.remark);
    if (plan_.dimensions[0] != 0)
      choices_.did(Transformation::interchange,
                   "the lanes run along " + in_quotes(kernel_.parameters[plan_.dimensions[0]].name));
    if (gang.staged_rows != 0)
      choices_.did(Transformation::row_blocks, counted(gang.staged_rows, "row") + " of each index");
    if (!gang.unstaged.empty()) choices_.missed(Transformation::row_blocks, gang.unstaged);
    if (gang.groups != 0)
      choices_.did(Transformation::wide_accesses, counted(gang.groups, "run") + " of neighbouring elements");
    if (tile.gang.function) choices_.did(Transformation::jam, tile.remark);
    if (tile.panel_writer.function)
      choices_.did(Transformation::tile, "what the rows of a strip share is copied into consecutive memory");
  }

  Function &original_;
  const format::Kernel &kernel_;
  Request request_;
  const tune::Choices &choices_;
  Plan plan_;
  unsigned inner_loops_ = 0;
};

} // namespace

Plan make_plan(Function &item, const format::Kernel &kernel, Request request, const tune::Choices &choices,
               bool buffers_are_disjoint) {
  return Planner(item, kernel, request, choices).make(buffers_are_disjoint);
}

} // namespace oclcc::vectorize

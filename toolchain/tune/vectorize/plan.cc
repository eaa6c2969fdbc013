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

/// Why each transformation is not made, unless a step knows better.
constexpr std::pair<Transformation, const char *> usual_reasons[] = {
    {Transformation::jam, "neighbouring indices have too few loads or cache lines in common"},
    {Transformation::tile, "it has no jammed rows that share a loop's loads in every lane"},
    {Transformation::interchange, "the first index has the shortest strides"},
    {Transformation::row_blocks, "it has no loop left in which each lane walks a row of its own"},
    {Transformation::wide_accesses, "no index touches neighbouring elements that lie apart from those of the next"},
    {Transformation::inner_loops, "it has no loop along a row that is the index's own"},
    {Transformation::reuse, "no loop repeats the libm calls of the one before it, and overwrites a row"},
};

class Planner {
public:
  Planner(Function &item, const format::Kernel &kernel, const Request &request, const tune::Choices &choices)
      : original_(item), kernel_(kernel), request_(request), choices_(choices) {
    ValueToValueMapTy map;
    plan_.item = CloneFunction(&item, map);
    for (const auto &[what, reason] : usual_reasons)
      if (choices.allows(what)) outcomes_[what].reason = reason;
    request_.row_blocks = allows(Transformation::row_blocks);
    request_.wide_accesses = allows(Transformation::wide_accesses);
  }

  Plan make(bool buffers_are_disjoint) {
    try {
      transform(buffers_are_disjoint);
    } catch (const Refusal &refusal) {
      plan_.gang.remark = refusal.reason;
    }
    report();
    if (is_vectorized()) return plan_;
    plan_.item->eraseFromParent();
    if (plan_.gang.is_slower) keep_ragged_loops_rolled(original_);
    return {&original_};
  }

private:
  struct Outcome {
    std::string done, reason;
    std::string left_out; ///< why it is not made in some place, though it may be in others
  };

  bool allows(Transformation what) const { return outcomes_.count(what) != 0; }
  bool is_vectorized() const { return plan_.gang.function || plan_.tile.gang.function || inner_loops_ != 0; }
  void note(Transformation what, std::string Outcome::*part, const std::string &text) {
    if (allows(what) && !text.empty()) outcomes_[what].*part = text;
  }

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
    for (const Transformation what : {Transformation::interchange, Transformation::jam})
      note(what, &Outcome::reason, has_reductions ? "it has reductions across its indices" : "");
    if (!has_reductions && kernel_.index_count() > 1 && allows(Transformation::interchange)) interchange();
    const bool may_jam = !has_reductions && allows(Transformation::jam);
    if (may_jam && kernel_.index_count() > 1) jam_some_rows();
    if (has_loops(item) && allows(Transformation::reuse))
      if (const unsigned calls = reuse_calls(item); calls != 0)
        note(Transformation::reuse, &Outcome::done, counted(calls, "call") + " that the next loop would repeat");
    // A row that several indices share is better loaded once for all of them.
    if (!plan_.tile.gang.function && allows(Transformation::inner_loops)) vectorize_inner_loops();
    // Single gangs take over whole tiles, which should fill their lanes.
    Request single = request_;
    if (plan_.tile.gang.function) single.width = plan_.tile.gang.width;
    plan_.gang = make_gang(item, kernel_, single);
    // The baseline's code may reorder in another way, and where the runtime cuts a range must not show in the results.
    if (inner_loops_ != 0 || any_of(instructions(item), may_be_reordered)) plan_.gang.shortest_row = 0;
    if (may_jam && plan_.gang.function && !plan_.tile.gang.function && inner_loops_ == 0 && has_loops(item))
      if (Tile wide = jam_gangs(item, kernel_.index_count(), request_); !wide.remark.empty()) plan_.tile = wide;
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
    if (best == 0) return;
    swap_indices(0, best);
    // Of three, the one with the longest strides is then the outermost.
    if (best == 2 && access_cost_along(*plan_.item, 2) < access_cost_along(*plan_.item, 1)) swap_indices(1, 2);
  }

  void jam_some_rows() {
    const bool may_copy = allows(Transformation::tile);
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
      note(Transformation::inner_loops, &Outcome::done, counted(inner_loops_, "loop") + " with a round in each lane");
    note(Transformation::inner_loops, &Outcome::left_out, why);
  }

  static std::string counted(unsigned count, const Twine &thing) {
    return (Twine(count) + " " + thing + (count == 1 ? "" : "s")).str();
  }

  void note_vector_code(const Gang &gang) {
    const Tile &tile = plan_.tile;
    if (plan_.dimensions[0] != 0)
      note(Transformation::interchange, &Outcome::done,
           "the lanes run along " + in_quotes(kernel_.parameters[plan_.dimensions[0]].name));
    if (gang.staged_rows != 0)
      note(Transformation::row_blocks, &Outcome::done, counted(gang.staged_rows, "row") + " of each index");
    note(Transformation::row_blocks, &Outcome::left_out, gang.unstaged);
    if (gang.groups != 0)
      note(Transformation::wide_accesses, &Outcome::done, counted(gang.groups, "run") + " of neighbouring elements");
    note(Transformation::jam, tile.gang.function ? &Outcome::done : &Outcome::reason, tile.remark);
    if (tile.gang.function) note(Transformation::inner_loops, &Outcome::reason, "its indices are jammed instead");
    if (tile.panel_writer.function)
      note(Transformation::tile, &Outcome::done, "what the rows of a strip share is copied into consecutive memory");
  }

  void report() {
    const Gang &gang = plan_.gang.function || !plan_.tile.gang.function ? plan_.gang : plan_.tile.gang;
    if (is_vectorized())
      choices_.did(Transformation::vectorize, gang.function ? gang.remark : "one index at a time, along its rows");
    else
      choices_.missed(Transformation::vectorize, gang.remark);
    if (gang.function) note_vector_code(gang);
    for (const auto &[what, outcome] : outcomes_) {
      const bool is_done = is_vectorized() && !outcome.done.empty();
      if (is_done) choices_.did(what, outcome.done);
      if (!outcome.left_out.empty())
        choices_.missed(what, outcome.left_out);
      else if (!is_done)
        choices_.missed(what, gang.function ? outcome.reason : "its indices do not run in the lanes of a vector");
    }
  }

  Function &original_;
  const format::Kernel &kernel_;
  Request request_;
  const tune::Choices &choices_;
  Plan plan_;
  std::map<Transformation, Outcome> outcomes_; ///< of those that are not switched off
  unsigned inner_loops_ = 0;
};

} // namespace

Plan make_plan(Function &item, const format::Kernel &kernel, Request request, const tune::Choices &choices,
               bool buffers_are_disjoint) {
  return Planner(item, kernel, request, choices).make(buffers_are_disjoint);
}

} // namespace oclcc::vectorize

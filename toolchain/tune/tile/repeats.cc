// A kernel that goes over its row twice often computes the same value in both loops: an element, or its exponential.
// What the first loop has passed through local memory, the second can read there.
#include "tune/tile/split_loop.hpp"

namespace oclcc::tile {
namespace {

/// Tells whether values of two outlined loops are equal in rounds of the same number.
class Likeness {
public:
  Likeness(const SplitLoop &first, const SplitLoop &second, const Survey &survey)
      : first_(first), second_(second), survey_(survey) {}

  bool equal(const Value *one, const Value *other) {
    one = seen_outside(one, first_);
    other = seen_outside(other, second_);
    if (one == other || (one == first_.loop.counter && other == second_.loop.counter)) return true;
    const auto *a = dyn_cast<Instruction>(one), *b = dyn_cast<Instruction>(other);
    if (!a || !b || !a->isSameOperationAs(b, Instruction::CompareIgnoringAlignment) ||
        !a->hasSameSubclassOptionalData(b) || !follows_from_operands(*a) || !follows_from_operands(*b))
      return false;
    if (const Access *access = survey_.find(a); access && access->track) return access->track == survey_.find(b)->track;
    if (const auto found = known_.find({a, b}); found != known_.end()) return found->second;
    const bool same = std::equal(a->op_begin(), a->op_end(), b->op_begin(),
                                 [&](const Value *left, const Value *right) { return equal(left, right); });
    return known_[{a, b}] = same;
  }

private:
  static const Value *seen_outside(const Value *value, const SplitLoop &split) {
    const auto *parameter = dyn_cast<Argument>(value);
    if (!parameter || parameter->getParent() != split.call->getCalledFunction()) return value;
    return split.call->getArgOperand(parameter->getArgNo());
  }

  bool follows_from_operands(const Instruction &step) const {
    if (const Access *access = survey_.find(&step)) return access->is_constant && !access->is_private;
    return !step.mayReadOrWriteMemory() && !isa<PHINode, FreezeInst, AllocaInst>(step);
  }

  const SplitLoop &first_, &second_;
  const Survey &survey_;
  DenseMap<std::pair<const Value *, const Value *>, bool> known_;
};

} // namespace

void SplitLoop::find_repeats(const SplitLoop &other, const Survey &survey) {
  Likeness likeness(other, *this, survey);
  if (!DominatorTree(*call->getFunction()).dominates(other.call, call) || !likeness.equal(other.loop.count, loop.count))
    return;
  const DominatorTree dominators(*other.free);
  const ReturnInst *end = all_of_kind<ReturnInst>(*other.free).front();
  for (Instruction &step : instructions(*call->getCalledFunction())) {
    const auto *array = find_if(other.passed, [&](const Passed &one) {
      return !one.is_common && dominators.dominates(one.value, end) && likeness.equal(one.source, &step);
    });
    if (array == other.passed.end() || in_order_.contains(&step)) continue;
    if (auto *copy = dyn_cast_or_null<Instruction>(in_free_.lookup(&step))) repeats_.emplace_back(copy, array);
  }
  if (!repeats_.empty()) earlier = &other;
}

void SplitLoop::read_repeats() {
  for (const auto &[value, array] : repeats_) {
    IRBuilder<> builder(value->getParent(), *value->getInsertionPointAfterDef());
    Value *place = builder.CreateInBoundsGEP(array->type, array->memory, free->getArg(call->arg_size() + kept_element));
    Value *stored = builder.CreateTruncOrBitCast(builder.CreateLoad(array->type, place), value->getType());
    auto *either = builder.Insert(SelectInst::Create(free->getArg(call->arg_size() + kept), stored, value));
    value->replaceUsesWithIf(either, [&](const Use &use) { return use.getUser() != either; });
    for (Passed &own : passed)
      if (own.value == value) own.value = either;
  }
}

} // namespace oclcc::tile

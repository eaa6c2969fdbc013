#include "tune/vectorize/addresses.hpp"
#include "tune/vectorize/transposes.hpp"

#include <llvm/Analysis/VectorUtils.h>

namespace oclcc::vectorize {
namespace {

/// How many accesses another may be moved past. It bounds the time that the search takes.
constexpr size_t farthest_move = 256;

struct Step {
  Instruction *instruction;
  std::optional<Address> address; ///< nothing for an instruction that no access may pass
  size_t made_at;                 ///< a store in a group is made later than it stands

  bool is_store() const { return isa<StoreInst>(instruction); }
};

bool may_be_grouped(const Shapes &shapes, const Step &step) {
  if (!step.address || is_interleaved(*step.instruction) || is_whole(*step.instruction)) return false;
  Type *type = getLoadStoreType(step.instruction);
  return !type->isPointerTy() && Machine::is_bytes(type) && is_scattered(shapes, *step.instruction);
}

/// Finds the groups of one block.
class Finder {
public:
  Finder(const Shapes &shapes, BasicBlock &block, const Machine &machine) : shapes_(shapes), machine_(machine) {
    for (Instruction &instruction : block)
      if (isa<LoadInst, StoreInst>(instruction) && !instruction.isVolatile() && !instruction.isAtomic())
        steps_.push_back({&instruction, Address(instruction), steps_.size()});
      else if (instruction.mayReadFromMemory() || instruction.mayHaveSideEffects())
        steps_.push_back({&instruction, std::nullopt, steps_.size()});
  }

  /// Stores come first, since a load must not pass the place to which one has moved.
  void find(std::deque<Group> &groups) {
    for (const bool stores : {true, false}) {
      std::vector<SmallVector<size_t>> sets;
      for (size_t next = 0; next < steps_.size(); ++next) {
        if (steps_[next].is_store() != stores || !may_be_grouped(shapes_, steps_[next])) continue;
        const auto set = find_if(reverse(sets), [&](ArrayRef<size_t> members) { return may_join(members, next); });
        (set == sets.rend() ? sets.emplace_back() : *set).push_back(next);
      }
      for (SmallVector<size_t> &set : sets) cut_into_runs(set, groups);
    }
  }

private:
  const Address &address(size_t step) const { return *steps_[step].address; }

  bool may_join(ArrayRef<size_t> members, size_t next) const {
    const Address &first = address(members[0]), &own = address(next);
    if (next - members[0] > farthest_move || own.size != first.size || (own.offset - first.offset) % own.size != 0 ||
        own.terms != first.terms)
      return false;
    if (steps_[next].is_store())
      return all_of(seq(members.back() + 1, next + 1), [&](size_t passed) {
        return steps_[passed].address &&
               none_of(members, [&](size_t member) { return address(member).may_overlap(address(passed)); });
      });
    return all_of(seq(members[0] - std::min(members[0], farthest_move), next), [&](size_t passed) {
      const Step &step = steps_[passed];
      return step.made_at < members[0] || (step.address && !(step.is_store() && own.may_overlap(*step.address)));
    });
  }

  void cut_into_runs(SmallVector<size_t> &set, std::deque<Group> &groups) {
    stable_sort(set, [&](size_t a, size_t b) { return address(a).offset < address(b).offset; });
    for (ArrayRef<size_t> rest = set; !rest.empty();) {
      const ArrayRef<size_t> run = rest.take_front(run_length(rest));
      rest = rest.drop_front(run.size());
      Group group;
      for (const size_t step : run) group.members.emplace_back(position(run[0], step), steps_[step].instruction);
      const bool stores = steps_[run[0]].is_store();
      const size_t leader = stores ? *max_element(run) : *min_element(run);
      group.leader = steps_[leader].instruction;
      if (group.length() == 1 || (!stores && is_shuffled(shapes_, *group.leader) && !is_dense(shapes_, group)))
        continue;
      if (stores)
        for (const size_t step : run) steps_[step].made_at = leader;
      groups.push_back(group);
    }
  }

  std::int64_t position(size_t first, size_t step) const {
    return (address(step).offset - address(first).offset) / address(first).size;
  }

  /// How many of the sorted accesses, from the first, make one group.
  size_t run_length(ArrayRef<size_t> sorted) const {
    const bool stores = steps_[sorted[0]].is_store();
    const std::int64_t size = address(sorted[0]).size;
    // A run that is not a power of two takes a mask, and AVX2's masked stores are slow.
    const bool masks = machine_.isa == Isa::avx512 || (machine_.isa == Isa::avx2 && !stores && size >= 4);
    const Shape shape = shapes_[getLoadStorePointerOperand(steps_[sorted[0]].instruction)];
    size_t best = 1;
    for (size_t count = 2; count <= sorted.size(); ++count) {
      const std::int64_t length = position(sorted[0], sorted[count - 1]) + 1;
      if (length > longest_run(machine_, size) || (stores && length != static_cast<std::int64_t>(count))) break;
      if (masks || isPowerOf2_64(length) || (length == 3 && shape == Shape{Shape::strided, 3 * size})) best = count;
    }
    return best;
  }

  const Shapes &shapes_;
  const Machine &machine_;
  std::vector<Step> steps_;
};

class GroupAccess {
public:
  GroupAccess(Lanes &lanes, const Group &group)
      : lanes_(lanes), group_(group), pointer_(getLoadStorePointerOperand(group.leader)),
        element_(getLoadStoreType(group.leader)), shape_(lanes.shapes[pointer_]) {}

  void widen() {
    for (const auto &[position, member] : group_.members) {
      if (member == group_.leader) back_ = lanes_.getInt64(-access_size(*member) * position);
      if (auto *store = dyn_cast<StoreInst>(member))
        stored_.push_back(lanes_.CreateBitCast(lanes_.vector(store->getValueOperand()), lanes_.vector_type(element_)));
    }
    const auto anywhere = [&] { return at_any_addresses(); };
    const auto in_step = [&] { return at_strided_addresses(); };
    const SmallVector<Value *> loaded =
        shape_.is_strided() ? lanes_.choose_several(lanes_.all(lanes_.mask), in_step, anywhere) : anywhere();
    if (stored_.empty())
      for (const auto &[position, member] : group_.members)
        lanes_.define(member, lanes_.CreateBitCast(loaded[position], lanes_.vector_type(member->getType())));
  }

private:
  SmallVector<Value *> move(LaneAddress address) {
    if (stored_.empty()) return load_transposed(lanes_, address, element_, group_.length());
    store_transposed(lanes_, address, stored_);
    return {};
  }

  /// Idle lanes are sent to a place on the stack.
  SmallVector<Value *> at_any_addresses() {
    Value *starts = lanes_.CreatePtrAdd(lanes_.vector(pointer_), back_);
    Value *elsewhere = lanes_.splat(allocate(lanes_, 64, Align(64), "idle"));
    Value *spilled = spill_lanes(lanes_, lanes_.CreateSelect(lanes_.mask, starts, elsewhere));
    return move([&](unsigned lane) { return fetch_lane(lanes_, lanes_.getPtrTy(), spilled, lanes_.getInt64(lane)); });
  }

  SmallVector<Value *> at_strided_addresses() {
    Value *first = lanes_.CreatePtrAdd(lanes_.held(pointer_), back_);
    if (!is_dense(lanes_.shapes, group_))
      return move([&](unsigned lane) { return lanes_.advance(first, lanes_.getInt64(lane), shape_.stride); });
    const unsigned width = lanes_.machine.width, length = group_.length();
    if (!stored_.empty()) {
      Value *all = concatenateVectors(lanes_, stored_);
      lanes_.CreateAlignedStore(lanes_.CreateShuffleVector(all, createInterleaveMask(width, length)), first, Align(1));
      return {};
    }
    Value *all = lanes_.CreateAlignedLoad(FixedVectorType::get(element_, width * length), first, Align(1));
    return map_to_vector(seq(length), [&](unsigned position) {
      return lanes_.CreateShuffleVector(all, createStrideMask(position, length, width));
    });
  }

  Lanes &lanes_;
  const Group &group_;
  Value *pointer_, *back_ = nullptr; ///< the leader's address, and the way from there to the start of the run
  Type *element_;
  Shape shape_;
  SmallVector<Value *> stored_;
};

} // namespace

Groups::Groups(const Shapes &shapes, Function &body, const Machine &machine) {
  for (BasicBlock &block : body) Finder(shapes, block, machine).find(groups_);
  for (const Group &group : groups_)
    for (const Instruction *member : make_second_range(group.members)) owners_[member] = &group;
}

bool is_dense(const Shapes &shapes, const Group &group) {
  return group.length() <= 4 && shapes[getLoadStorePointerOperand(group.leader)] ==
                                    Shape{Shape::strided, access_size(*group.leader) * group.length()};
}

void widen_group(Lanes &lanes, const Group &group) { GroupAccess(lanes, group).widen(); }

} // namespace oclcc::vectorize

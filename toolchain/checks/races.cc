// Finds stores that several indices make to one place, and that would make the result depend on their order.
#include "bounds/describer.hpp"
#include "checks/checks.hpp"
#include "checks/expressions.hpp"
#include "checks/guards.hpp"
#include "link/reach.hpp"
#include "support/host.hpp"

#include <llvm/Analysis/PostDominators.h>

namespace oclcc::checks {
namespace {

enum class Race { none, update, overwrite };

class RaceFinder {
public:
  RaceFinder(Function &item, format::Kernel &kernel, Errors &errors, TargetLibraryInfo &library,
             std::optional<bounds::Stops> &stops)
      : item_(item), kernel_(kernel), errors_(errors), library_(library), stops_(stops), dominators_(item),
        post_dominators_(item), loops_(dominators_), variations_(item, kernel, dominators_, loops_) {
    for (const Instruction &instruction : instructions(item)) {
      const auto *copy = dyn_cast<MemTransferInst>(&instruction);
      if (const Value *address = copy                         ? copy->getRawSource()
                                 : isa<LoadInst>(instruction) ? instruction.getOperand(0)
                                                              : nullptr) {
        reads_[expressions_.number(address)].push_back(&instruction);
        objects_read_.insert(expressions_.number(getUnderlyingObject(address, 0)));
      }
    }
  }

  void run() {
    for (const Instruction &write : instructions(item_)) {
      const Value *address = written_address(write);
      const Value *object = address ? owner_of(address) : nullptr;
      if (!object || reported_.contains(object) || isa<UnreachableInst>(write.getParent()->getTerminator())) continue;
      const Variation place = variations_.of(address);
      for (unsigned dimension = 0; dimension < kernel_.index_count(); ++dimension)
        if (!(place.possibly >> dimension & 1))
          if (const Race race = race_along(write, *address, dimension); race != Race::none)
            report(write, *object, dimension, race);
      if (place.loaded | place.folded) note_collisions(write, *address, *object);
    }
  }

private:
  /// The buffer or variable through which an address was found; null for memory that is the index's own.
  const Value *owner_of(const Value *address) const {
    const Value *object = getUnderlyingObject(address, 0);
    if (const auto *argument = dyn_cast<Argument>(object))
      return kernel_.parameters[argument->getArgNo()].role == format::Role::buffer ? object : nullptr;
    if (const auto *global = dyn_cast<GlobalVariable>(object))
      return global->isThreadLocal() || has_no_right_value(*global) ? nullptr : object;
    if (isa<LoadInst>(object)) return variations_.of(object).possibly == every_dimension ? nullptr : object;
    SmallVector<const Value *> objects;
    getUnderlyingObjects(object, objects, nullptr, 0);
    return objects.empty() || objects[0] == object ? nullptr : owner_of(objects[0]);
  }

  bool is_read_of(const Value *value, const Value &address) {
    const auto *load = dyn_cast<LoadInst>(value);
    return load && expressions_.same(load->getPointerOperand(), &address);
  }

  bool depends_on_place(const Value *value, const Value &address) {
    if (!reads_.count(expressions_.number(&address))) return false;
    constexpr size_t max_steps = 2000;
    return is_computed_from(value, [&](const Value *source) { return is_read_of(source, address); }, false, max_steps);
  }

  /// `*flags |= 4`, `*flag = max(*flag, 1)`, or setting a bit-field: once is as good as many times.
  bool is_idempotent(const Value *value, const Value &address, unsigned dimension) {
    value = without_conversions(value);
    if (is_read_of(value, address)) return true;
    Value *a = nullptr, *b = nullptr;
    const auto *step = dyn_cast<Instruction>(value);
    if (step && (isa<MinMaxIntrinsic>(step) || is_contained({Instruction::And, Instruction::Or}, step->getOpcode())))
      a = step->getOperand(0), b = step->getOperand(1);
    else if (!step || !SelectPatternResult::isMinOrMax(matchSelectPattern(const_cast<Value *>(value), a, b).Flavor))
      return false;
    if (depends_on_place(b, address)) std::swap(a, b);
    return !depends_on_place(b, address) && !varies(b, dimension) && is_idempotent(a, address, dimension);
  }

  bool varies(const Value *value, unsigned dimension) const { return variations_.of(value).computed >> dimension & 1; }

  /// As in `if (x[i] > *peak) *peak = x[i]`.
  bool is_compared(const Value &read, unsigned dimension) const {
    return any_of(read.users(), [&](const User *user) {
      return isa<CastInst>(user) ? is_compared(*user, dimension) : isa<CmpInst>(user) && varies(user, dimension);
    });
  }

  /// Whether a store's value is a counter of the loop that it is in, and not what an inner loop has left.
  bool is_in_loop_of_value(const Instruction &write) const {
    const auto *counter = isa<StoreInst>(write) ? dyn_cast<PHINode>(write.getOperand(0)) : nullptr;
    return counter && loops_.isLoopHeader(counter->getParent()) &&
           loops_.getLoopFor(counter->getParent())->contains(&write);
  }

  const Guards &guards(unsigned dimension, bool per_round) {
    return guards_.try_emplace({dimension, per_round}, item_, variations_, loops_, dimension, per_round).first->second;
  }

  Race race_along(const Instruction &write, const Value &address, unsigned dimension) {
    const bool fills = variations_.of(&address).iterates;
    const Guard guard = guards(dimension, fills).at(*write.getParent());
    if (guard == Guard::one) return Race::none;
    if (const auto *store = dyn_cast<StoreInst>(&write); store && depends_on_place(store->getOperand(0), address))
      return is_idempotent(store->getOperand(0), address, dimension) ? Race::none : Race::update;
    const Variation written = variations_.written_by(write);
    const auto reads = reads_.lookup(expressions_.number(&address));
    const auto is_read_back = [&] {
      return any_of(reads, [&](const Instruction *read) { return dominators_.dominates(&write, read); });
    };
    // All indices store the same values in a loop's shared counter, but at different times.
    if (!(written.computed >> dimension & 1))
      return written.iterates && !fills && is_in_loop_of_value(write) && is_read_back() ? Race::overwrite : Race::none;
    if (any_of(reads, [&](const Instruction *read) { return is_compared(*read, dimension); })) return Race::update;
    if (guard != Guard::data) return guard == Guard::none ? Race::overwrite : Race::none;
    // The data may let just one index through. But a place that is read back is meant as each index's own.
    const bool read_back =
        fills ? objects_read_.contains(expressions_.number(getUnderlyingObject(&address, 0))) : is_read_back();
    return read_back ? Race::overwrite : Race::none;
  }

  std::string name_of(const Value &object) const {
    if (const auto *load = dyn_cast<LoadInst>(&object)) {
      const Value *holder = getUnderlyingObject(load->getPointerOperand(), 0);
      return isa<GlobalVariable, LoadInst>(holder) ? "what " + name_of(*holder) + " points to" : "this memory";
    }
    const auto *argument = dyn_cast<Argument>(&object);
    if (argument) return in_quotes(kernel_.parameters[argument->getArgNo()].name);
    StringRef name = object.getName();
    if (kernel_.language == format::Language::fortran && !name.starts_with("_") && name.consume_back("_"))
      return "the common block " + in_quotes(name);
    return in_quotes(source_name(name));
  }

  std::string remedy(const Value &object, Race race) const {
    const bool fortran = kernel_.language == format::Language::fortran;
    std::string text;
    if (race == Race::update)
      text = fortran ? "make it an argument with 'reduce(+:...)', 'min:', 'max:' or another reduction, or update it "
                       "under '!$omp atomic'"
                     : "make it a parameter with OCL_SUM, OCL_MIN, OCL_MAX or OCL_REDUCE, or update it under '#pragma "
                       "omp atomic'";
    else if (isa<Argument>(object))
      text = "give each index an element of its own, let one index do it, or use a local variable";
    else
      text = fortran                                     ? "make it a local variable"
             : kernel_.language == format::Language::cxx ? "make it a local variable, or thread_local"
                                                         : "make it a local variable, or _Thread_local";
    if (is_saved_local(object.getName()))
      text += ". A local variable with 'save' or an initial value is shared: assign that value in a statement instead";
    return text;
  }

  void report(const Instruction &write, const Value &object, unsigned dimension, Race race) {
    const std::string index = in_quotes(kernel_.parameters[dimension].name);
    // A kernel that ignores an index may be meant for a range of one, which only its launch can tell.
    const bool ignores_index = item_.getArg(dimension)->use_empty();
    std::vector<format::Node> guard = guard_for_launch(*write.getParent());
    const char *who = guard.empty() ? "every " : "more than one ";
    const std::string problem =
        who + (kernel_.index_count() == 1 ? "index" : "value of the index " + index) +
        (race == Race::update
             ? " updates " + name_of(object) + " at the same place and time, so updates would be lost; "
             : " stores a value of its own in " + name_of(object) +
                   " at the same place and time, so the result would be a matter of chance; ") +
        remedy(object, race);
    const Reach::Trail trail = Reach(&item_).trail(&write, kernel_);
    const std::uint32_t dimensions = 1 << dimension;
    if (!guard.empty()) {
      kernel_.races.push_back({dimensions, -1, 1, trail.message(problem), std::move(guard)});
    } else if (ignores_index) {
      if (!std::exchange(limited_[dimension], true)) {
        kernel_.races.push_back({dimensions, -1, 1, trail.message(problem), {}});
        warn(trail.location, problem + "\n  so a launch can give " + index + " only one value");
      }
    } else if (reported_.insert(&object).second) {
      trail.report(errors_, problem);
    }
  }

  /// Whether a test is one that may leave a single index, or none, given the range and the arguments: the `else` of
  /// `i == 0` for two walls, or an option. The bound in `i < n` is not.
  bool may_single_out(const Instruction &branch) const {
    const auto *test = dyn_cast<ICmpInst>(branch.getOperand(0));
    const Loop *loop = loops_.getLoopFor(branch.getParent());
    if (loop && loop->isLoopExiting(branch.getParent())) return false;
    return !test || test->isEquality() || !variations_.of(test).computed || isa<Constant>(test->getOperand(1));
  }

  /// The condition for getting to a block, if the launch should decide how many indices meet it; else nothing.
  std::vector<format::Node> guard_for_launch(const BasicBlock &block) {
    constexpr size_t most_races = 64;
    bool is_singled_out = false;
    for (const DomTreeNode *node = dominators_[&block]; node->getIDom(); node = node->getIDom()) {
      const Instruction &fork = *node->getIDom()->getBlock()->getTerminator();
      if (post_dominators_.dominates(node->getBlock(), fork.getParent())) continue;
      // A launch may not find the indices that pass `i % 100 == 7`.
      if (variations_.of(&fork).folded) return {};
      is_singled_out |= may_single_out(fork);
    }
    if (!is_singled_out || kernel_.races.size() >= most_races || is_irreducible(item_)) return {};
    if (!stops_) stops_.emplace(*item_.getParent(), library_);
    if (!describer_) describer_.emplace(item_, kernel_.parameters, *stops_, library_).describe();
    return describer_->condition_for(block);
  }

  /// `bins[key[i]]++` is right if no two keys are equal, and that cannot be if there are more indices than bins.
  void note_collisions(const Instruction &write, const Value &address, const Value &object) {
    const auto *store = dyn_cast<StoreInst>(&write);
    const auto *argument = dyn_cast<Argument>(&object);
    if (!store || isa<LoadInst>(object) || &object != getUnderlyingObject(&address, 0) || noted_.contains(&object) ||
        !(always_runs(*store) || is_count(*store)) || !depends_on_place(store->getOperand(0), address))
      return;
    const DataLayout &layout = item_.getParent()->getDataLayout();
    const std::uint64_t size = layout.getTypeStoreSize(store->getOperand(0)->getType());
    // Indices that all set the same bits lose nothing.
    if (all_of(seq(kernel_.index_count()), [&](unsigned d) { return is_idempotent(store->getOperand(0), address, d); }))
      return;
    format::Race race;
    race.dimensions = (1 << kernel_.index_count()) - 1;
    if (argument) {
      race.buffer = static_cast<std::int32_t>(argument->getArgNo());
      race.places = divideCeil(kernel_.parameters[race.buffer].type.size, size);
    } else {
      race.places = layout.getTypeAllocSize(cast<GlobalVariable>(object).getValueType()) / size;
    }
    if (race.places == 0) return;
    race.message = Reach(&item_)
                       .trail(store, kernel_)
                       .message("each index updates " + name_of(object) +
                                ", which has fewer elements than there are indices, so updates would be lost; " +
                                remedy(object, Race::update));
    kernel_.races.push_back(std::move(race));
    noted_.insert(&object);
  }

  /// A count at a place that the data picks is a histogram, whatever guards it: it would be of no use if keys differed.
  bool is_count(const StoreInst &store) {
    const auto *sum = dyn_cast<BinaryOperator>(without_conversions(store.getValueOperand()));
    return sum && is_contained({Instruction::Add, Instruction::FAdd}, sum->getOpcode()) &&
           isa<Constant>(sum->getOperand(1)) && variations_.of(store.getPointerOperand()).loaded &&
           !loops_.getLoopFor(store.getParent()) && all_of(seq(kernel_.index_count()), [&](unsigned d) {
             return guards(d, false).at(*store.getParent()) <= Guard::data;
           });
  }

  bool always_runs(const Instruction &instruction) const {
    return post_dominators_.dominates(instruction.getParent(), &item_.getEntryBlock());
  }

  Function &item_;
  format::Kernel &kernel_;
  Errors &errors_;
  TargetLibraryInfo &library_;
  std::optional<bounds::Stops> &stops_; ///< of the whole module, once some kernel has needed them
  const DominatorTree dominators_;
  const PostDominatorTree post_dominators_;
  const LoopInfo loops_;
  const Variations variations_;
  Expressions expressions_;
  std::map<std::pair<unsigned, bool>, Guards> guards_;
  DenseMap<size_t, SmallVector<const Instruction *>> reads_; ///< by the number of their address
  DenseSet<size_t> objects_read_;
  SmallPtrSet<const Value *, 4> reported_, noted_;
  std::array<bool, format::max_indices> limited_{}; ///< the dimensions in which a launch may have only one index
  std::optional<bounds::Describer> describer_;
};

} // namespace

void check_races(ArrayRef<Function *> items, MutableArrayRef<format::Kernel> kernels, Errors &errors) {
  const TargetLibraryInfoImpl functions{host()};
  TargetLibraryInfo library(functions);
  std::optional<bounds::Stops> stops;
  for (const auto &[item, kernel] : zip(items, kernels))
    if (kernel.index_count() != 0) RaceFinder(*item, kernel, errors, library, stops).run();
}

} // namespace oclcc::checks

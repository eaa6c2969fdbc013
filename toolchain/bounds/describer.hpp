// Turns the IR of one work-item into formulas. Whatever it cannot follow exactly becomes `unknown`, so a launch is
// never refused on a guess.
#pragma once

#include "bounds/formulas.hpp"
#include "format/module.hpp"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>

namespace oclcc::bounds {

/// Knows the calls after which a work-item may not go on, as `exit` and a failed `assert` are.
class Stops {
public:
  Stops(Module &module, const TargetLibraryInfo &library);
  bool at(const Instruction &instruction) const;

private:
  const TargetLibraryInfo &library_;
  SetVector<const Function *> stopping_;
};

class Describer {
public:
  /// `item` takes the `parameters`, and its variables are in registers.
  Describer(Function &item, ArrayRef<format::Parameter> parameters, const Stops &stops, TargetLibraryInfo &library,
            ArrayRef<format::Export> exports = {});

  format::Footprint describe();
  /// After `describe`: nodes of which the last is 1 where a work-item is certain to get to the block. None if no launch
  /// could be certain of that.
  std::vector<format::Node> condition_for(const BasicBlock &block) const;

private:
  /// A pointer has this value when `guard` holds.
  struct Place {
    unsigned parameter;
    Formula guard, offset;
    // These are as in format::BufferAccess.
    std::int32_t member = -1;
    bool is_in_export = false;

    auto start() const { return std::tuple(parameter, member, is_in_export); }
  };
  using Places = SmallVector<Place, 1>;
  using Paths = DenseMap<const BasicBlock *, Formula>;

  /// One level of recursion and one unit of work. Both are limited, so that no input takes long.
  class Step {
  public:
    explicit Step(Describer &owner) : owner_(owner) { ++owner_.depth_, ++owner_.work_; }
    Step(const Step &) = delete;
    ~Step() { --owner_.depth_; }
    bool is_too_much() const { return owner_.depth_ > 200 || owner_.work_ > 50'000; }

  private:
    Describer &owner_;
  };

  // describer.cc: the accesses.
  using Accesses = SmallVector<format::BufferAccess>;
  Accesses accesses_of(Instruction &instruction);
  Accesses accesses_in(BasicBlock &block, unsigned depth);
  Formula is_needed(Instruction &value, unsigned depth);

  // numbers.cc. `user` is the block in which the value is used.
  Formula number(Value *value, const BasicBlock *user);
  Formula number(const SCEV *expression, const BasicBlock *user);
  Formula compute(Instruction &instruction);
  Formula arithmetic(BinaryOperator &operation);
  Formula comparison(ICmpInst &test);
  Formula compare(CmpInst::Predicate predicate, Formula a, Formula b);
  Formula called(CallInst &call);
  Formula work_item_query(StringRef name, unsigned dimension);
  Formula member(LoadInst &load);
  /// The position of the value that a load takes a part of, and where that part starts.
  std::optional<std::pair<unsigned, std::uint32_t>> find_member(LoadInst &load) const;
  Formula merged(PHINode &phi);

  // places.cc
  Places places(Value *pointer, const BasicBlock *user);
  Places locate(Value &pointer);
  Places loaded(LoadInst &load) const;
  Places moved(Places from, Formula distance);
  void add_choice(Places &all, Places choice, Formula condition);

  // paths.cc
  bool is_visible(const Value *value, const BasicBlock *user) const;
  void find_reached(BasicBlock &block);
  Formula leads(BasicBlock *from, BasicBlock &to, const Loop *region, Paths &paths);
  Formula branches(BasicBlock &from, function_ref<Formula(BasicBlock *)> outcome);
  Formula comes_from(BasicBlock &predecessor, BasicBlock &block);
  /// A loop's round, from 0, and the condition that the loop gets so far.
  std::pair<Formula, Formula> round_of(const Loop &loop);
  Formula last_round(const Loop &loop);
  Formula round_at_limit(const Loop &loop);
  Value *first_value(PHINode &phi);

  Function &item_;
  ArrayRef<format::Parameter> parameters_;
  ArrayRef<format::Export> exports_;
  const Stops &stops_;
  DominatorTree dominators_;
  LoopInfo loops_;
  AssumptionCache assumptions_;
  ScalarEvolution evolution_;

  Formulas f_;
  unsigned depth_ = 0, work_ = 0;
  DenseMap<const BasicBlock *, unsigned> order_;
  DenseSet<const BasicBlock *> stopping_blocks_;
  DenseSet<const Loop *> stopping_loops_;
  Paths reached_;
  DenseMap<const Loop *, std::pair<Formula, Formula>> rounds_;
  DenseMap<const Value *, Formula> numbers_;
  DenseMap<const Value *, Places> places_;
  std::set<std::tuple<unsigned, std::int32_t, bool, Formula, Formula, Formula>> seen_;
  std::vector<format::BufferAccess> accesses_;
};

} // namespace oclcc::bounds

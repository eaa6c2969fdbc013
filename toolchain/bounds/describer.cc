#include "bounds/describer.hpp"

#include "bounds/touches.hpp"

namespace oclcc::bounds {

namespace {

auto identity(const format::BufferAccess &access) {
  return std::tuple(access.parameter, access.member, access.is_in_export, access.guard, access.begin, access.end);
}

} // namespace

Stops::Stops(Module &module, const TargetLibraryInfo &library) : library_(library) {
  for (const Function &function : module)
    if (any_of(instructions(function), [&](const Instruction &i) { return isa<UnreachableInst>(i) || at(i); }))
      stopping_.insert(&function);
  for (size_t next = 0; next < stopping_.size(); ++next)
    for (const User *user : stopping_[next]->users())
      if (const auto *call = dyn_cast<CallBase>(user)) stopping_.insert(call->getFunction());
}

bool Stops::at(const Instruction &instruction) const {
  const auto *call = dyn_cast<CallBase>(&instruction);
  if (!call) return false;
  const Function *callee = call->getCalledFunction();
  if (!callee || call->doesNotReturn()) return true;
  if (!callee->isDeclaration()) return stopping_.contains(callee);
  // The mangled names are OpenCL C's own functions.
  if (callee->isIntrinsic() || call->onlyReadsMemory() || callee->getName().starts_with("_Z")) return false;
  // TargetLibraryInfo lacks the generators of random numbers.
  if (callee->getName().contains("rand")) return false;
  LibFunc known{};
  return !library_.getLibFunc(*callee, known) || known == LibFunc_qsort;
}

Describer::Describer(Function &item, ArrayRef<format::Parameter> parameters, const Stops &stops,
                     TargetLibraryInfo &library, ArrayRef<format::Export> exports)
    : item_(item), parameters_(parameters), exports_(exports), stops_(stops), dominators_(item), loops_(dominators_),
      assumptions_(item), evolution_(item, library, assumptions_, dominators_, loops_) {}

format::Footprint Describer::describe() {
  const ReversePostOrderTraversal<Function *> blocks(&item_);
  for (const BasicBlock *block : blocks) {
    order_.try_emplace(block, order_.size());
    if (none_of(*block, [&](const Instruction &instruction) { return stops_.at(instruction); })) continue;
    stopping_blocks_.insert(block);
    for (const Loop *loop = loops_.getLoopFor(block); loop && stopping_loops_.insert(loop).second;)
      loop = loop->getParentLoop();
  }
  for (BasicBlock *block : blocks) {
    find_reached(*block);
    const Formula reached = reached_[block];
    if (!f_.may_be_certain(reached) || accesses_.size() >= format::Footprint::max_accesses) continue;
    for (format::BufferAccess &access : accesses_in(*block, 0)) {
      access.guard = f_.both(reached, access.guard);
      if (f_.may_be_certain(access.guard) && seen_.insert(identity(access)).second)
        accesses_.push_back(std::move(access));
    }
  }
  return f_.finish(accesses_);
}

std::vector<format::Node> Describer::condition_for(const BasicBlock &block) const {
  format::BufferAccess access;
  access.guard = access.begin = access.end = reached_.lookup(&block);
  return f_.may_be_certain(access.guard) ? f_.finish(access).nodes : std::vector<format::Node>();
}

/// A block's own accesses, and those that follow whichever way the data sends a work-item from there.
Describer::Accesses Describer::accesses_in(BasicBlock &block, unsigned depth) {
  Accesses all;
  for (Instruction &instruction : block) {
    if (stops_.at(instruction) || all.size() >= format::Footprint::max_accesses) return all;
    append_range(all, accesses_of(instruction));
  }
  auto *fork = dyn_cast<BranchInst>(block.getTerminator());
  const auto is_arm = [&](const BasicBlock *next) { return next->getSinglePredecessor() && is_visible(fork, next); };
  if (!fork || fork->isUnconditional() || depth > 4 || !all_of(successors(&block), is_arm) ||
      (depth == 0 && number(fork->getCondition(), &block) != Formulas::unknown))
    return all;
  const Accesses other = accesses_in(*fork->getSuccessor(1), depth + 1);
  for (const format::BufferAccess &a : accesses_in(*fork->getSuccessor(0), depth + 1))
    if (any_of(other, [&](const format::BufferAccess &b) { return identity(a) == identity(b); })) all.push_back(a);
  return all;
}

/// The accesses that a work-item makes if it comes to the instruction.
Describer::Accesses Describer::accesses_of(Instruction &instruction) {
  Accesses all;
  for (const Touch &touch : touches_of(instruction))
    for (const Place &place : places(touch.pointer, instruction.getParent())) {
      const Formula bytes = f_.zero_extend(number(touch.bytes, instruction.getParent()),
                                           std::min(touch.bytes->getType()->getScalarSizeInBits(), 64U));
      Formula guard = f_.both(place.guard, f_.less(Formulas::no, bytes));
      if (isa<LoadInst>(instruction)) guard = f_.both(guard, is_needed(instruction, 0));
      const Formula end = f_.binary(Op::add, 64, place.offset, bytes);
      if (f_.may_be_certain(guard) && end != Formulas::unknown)
        all.push_back({place.parameter, guard, place.offset, end, static_cast<std::uint32_t>(touch.align.value()),
                       touch.writes, users_location(instruction), place.member, place.is_in_export});
    }
  return all;
}

/// flang evaluates all of `i <= n .and. x(i) > 0` and of `merge(x(i - 1), 0.0, i > 1)`. Such a load does not count
/// where the other operand discards its value.
Formula Describer::is_needed(Instruction &value, unsigned depth) {
  const Step step(*this);
  if (step.is_too_much()) return Formulas::unknown;
  if (depth > 12 || value.use_empty() || value.hasNUsesOrMore(8)) return Formulas::yes;
  Formula needed = Formulas::no;
  for (const Use &use : value.uses()) {
    auto *user = cast<Instruction>(use.getUser());
    const bool is_pure = isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, SelectInst>(user) ||
                         (isa<CallInst>(user) && !user->mayReadOrWriteMemory());
    if (!is_pure || !is_visible(&value, user->getParent()) || !is_visible(user, value.getParent()))
      return Formulas::yes;
    Formula kept = Formulas::unknown;
    if (const unsigned position = use.getOperandNo(); isa<SelectInst>(user) && position != 0) {
      kept = number(user->getOperand(0), user->getParent());
      if (position == 2) kept = f_.negate(kept);
    } else if (user->getType()->isIntegerTy(1) &&
               is_contained({Instruction::And, Instruction::Or}, user->getOpcode())) {
      kept = number(user->getOperand(1 - position), user->getParent());
      if (user->getOpcode() == Instruction::Or) kept = f_.negate(kept);
      if (kept == Formulas::unknown) kept = Formulas::yes;
    } else {
      kept = Formulas::yes;
    }
    needed = f_.either(needed, f_.both(kept, is_needed(*user, depth + 1)));
    if (needed == Formulas::yes) break;
  }
  return needed;
}

} // namespace oclcc::bounds

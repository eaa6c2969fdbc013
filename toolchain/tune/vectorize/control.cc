// The gang's control flow. Each block has a variable with the lanes that wait at it, and each phi one with their
// values. After a block the gang goes to the earliest block where lanes may wait, and skips it if none do. Where no
// lane can be waiting, which is known beforehand, this leaves the branches of the scalar code as they were.
#include "tune/vectorize/lanes.hpp"

#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

namespace oclcc::vectorize {
namespace {

/// Positions in the schedule.
using Places = std::set<unsigned>;

class Widener {
public:
  Widener(const Shapes &shapes, const Groups &groups, Function &body, const Machine &machine)
      : shapes_(shapes), schedule_(shapes.schedule()), body_(body), lanes_(body.getContext(), shapes, groups, machine),
        blocks_(schedule_.blocks().size()) {}

  void widen(Value &count) {
    const SmallVector<BasicBlock *> old_blocks(make_pointer_range(body_));
    find_waiting();
    lanes_.SetInsertPoint(BasicBlock::Create(body_.getContext(), "gang", &body_, &body_.front()));
    Type *number = lanes_.getInt32Ty();
    everyone_ = lanes_.CreateICmpSLT(
        lanes_.steps(number, 1), lanes_.CreateVectorSplat(lanes_.machine.width, lanes_.CreateTrunc(&count, number)));
    nobody_ = Constant::getNullValue(everyone_->getType());
    for (BasicBlock *old : schedule_.blocks()) declare(old);
    emit_guards();
    for (BasicBlock *old : schedule_.blocks()) {
      emit_test(old);
      emit_code(old);
    }
    for (BasicBlock *old : old_blocks) old->dropAllReferences();
    for (BasicBlock *old : old_blocks) old->eraseFromParent();
    EliminateUnreachableBlocks(body_);
    restore_ssa();
  }

private:
  struct Block {
    Places waiting; ///< the other blocks at which lanes may wait while this one runs
    BasicBlock *test = nullptr, *code = nullptr;
    AllocaInst *lanes = nullptr;
  };

  Block &block_of(const BasicBlock *old) { return blocks_[schedule_.position(old)]; }
  bool goes_back(const BasicBlock *from, const BasicBlock *to) const {
    return schedule_.position(to) <= schedule_.position(from);
  }

  /// Where lanes may wait after a block has sent some to `targets`, leaving out a loop's header.
  Places after(BasicBlock *from, ArrayRef<BasicBlock *> targets) {
    Places places = block_of(from).waiting;
    for (BasicBlock *to : targets)
      if (!goes_back(from, to)) places.insert(schedule_.position(to));
    return places;
  }

  void find_waiting() {
    bool changed = true;
    const auto add = [&](unsigned place, const Places &places) {
      for (const unsigned other : places) changed |= other != place && blocks_[place].waiting.insert(other).second;
    };
    const auto go_on = [&](const Places &places) {
      if (!places.empty()) add(*places.begin(), places);
    };
    while (std::exchange(changed, false))
      for (BasicBlock *from : schedule_.blocks()) {
        go_on(Places(block_of(from).waiting));
        const SmallVector<BasicBlock *> targets(successors(from));
        for (BasicBlock *to : targets) {
          if (is_dead_end(to)) continue;
          const Places places = after(from, shapes_.parts(from) ? ArrayRef(targets) : ArrayRef(to));
          goes_back(from, to) ? add(schedule_.position(to), places) : go_on(places);
        }
      }
  }

  AllocaInst *new_variable(Type *type) { return variables_.emplace_back(allocate(lanes_, type)); }
  Value *read(AllocaInst *variable) { return lanes_.CreateLoad(variable->getAllocatedType(), variable); }

  void declare(BasicBlock *old) {
    Block &block = block_of(old);
    block.test = lanes_.new_block(old->getName() + ".test");
    block.code = lanes_.new_block(old->getName());
    block.lanes = new_variable(nobody_->getType());
    for (PHINode &phi : old->phis())
      phis_[&phi] = new_variable(shapes_[&phi].is_strided() ? phi.getType() : lanes_.vector_type(phi.getType()));
    clear(old);
  }

  /// No lane waits at the block any more. The poison keeps old values from staying alive around a loop.
  void clear(BasicBlock *old) {
    lanes_.CreateStore(nobody_, block_of(old).lanes);
    for (PHINode &phi : old->phis()) lanes_.CreateStore(PoisonValue::get(phis_[&phi]->getAllocatedType()), phis_[&phi]);
  }

  void emit_guards() {
    DenseMap<Value *, Value *> copies;
    const std::function<Value *(Value *)> early = [&](Value *value) {
      auto *old = dyn_cast<Instruction>(value);
      if (!old) return value;
      if (Value *known = copies.lookup(old)) return known;
      Value *copy = lanes_.copy_for_first_lane(*old, early);
      if (auto *made = dyn_cast<Instruction>(copy)) {
        made->dropPoisonGeneratingAnnotations();
        made->dropUBImplyingAttrsAndMetadata();
      }
      return copies[old] = copy;
    };
    Value *sound = lanes_.getTrue();
    for (BasicBlock *block : schedule_.blocks())
      for (Instruction &old : *block)
        if (shapes_[&old].is_strided() && shapes_.may_wrap(old))
          sound = lanes_.CreateAnd(lanes_.keeps_stride(old, early(&old), early), sound);
    BasicBlock *wraps = lanes_.new_block("wraps");
    lanes_.CreateCondBr(sound, blocks_[0].code, wraps, MDBuilder(body_.getContext()).createLikelyBranchWeights());
    IRBuilder<>(wraps).CreateRet(lanes_.getFalse());
  }

  /// The way to the earliest of `places`. `occupied`, if not null, is a block at which lanes certainly wait.
  BasicBlock *way_to(const Places &places, const BasicBlock *occupied = nullptr) {
    const Block &next = blocks_[*places.begin()];
    return places.size() == 1 || schedule_.blocks()[*places.begin()] == occupied ? next.code : next.test;
  }

  void emit_test(BasicBlock *old) {
    const Block &block = block_of(old);
    lanes_.SetInsertPoint(block.test);
    if (block.waiting.empty()) return void(lanes_.CreateBr(block.code));
    BasicBlock *skip = lanes_.new_block(old->getName() + ".skip");
    lanes_.CreateCondBr(lanes_.any(read(block.lanes)), block.code, skip);
    lanes_.SetInsertPoint(skip);
    clear(old);
    lanes_.CreateBr(way_to(block.waiting));
  }

  void emit_code(BasicBlock *old) {
    const Block &block = block_of(old);
    lanes_.SetInsertPoint(block.code);
    lanes_.mask = old == schedule_.blocks().front() || (block.waiting.empty() && !is_dead_end(old)) ? everyone_
                                                                                                    : read(block.lanes);
    if (is_dead_end(old)) { // one lane's message is enough
      Value *bits = lanes_.bits(lanes_.mask);
      lanes_.mask = lanes_.CreateBitCast(lanes_.CreateAnd(bits, lanes_.CreateNeg(bits)), nobody_->getType());
    }
    for (PHINode &phi : old->phis()) lanes_.define(&phi, read(phis_[&phi]));
    clear(old);
    for (Instruction &instruction : make_range(old->getFirstNonPHIIt(), old->getTerminator()->getIterator()))
      widen_instruction(lanes_, instruction);
    lanes_.SetCurrentDebugLocation(old->getTerminator()->getDebugLoc());
    if (auto *branch = dyn_cast<BranchInst>(old->getTerminator()))
      emit_branch(*branch);
    else
      lanes_.Insert(old->getTerminator()->clone());
  }

  /// Makes `movers` wait at `to`, with their values for its phis.
  void send(BasicBlock *from, BasicBlock *to, Value *movers) {
    AllocaInst *waiting = block_of(to).lanes;
    const bool joins_others = block_of(from).waiting.count(schedule_.position(to)) != 0;
    lanes_.CreateStore(joins_others ? lanes_.CreateOr(read(waiting), movers) : movers, waiting);
    for (PHINode &phi : to->phis()) {
      Value *incoming = phi.getIncomingValueForBlock(from);
      const bool scalar = shapes_[&phi].is_strided();
      Value *value = scalar ? lanes_.held(incoming) : lanes_.vector(incoming);
      if (joins_others && !scalar) value = lanes_.CreateSelect(movers, value, read(phis_[&phi]));
      lanes_.CreateStore(value, phis_[&phi]);
    }
  }

  void jump(BasicBlock *from, BasicBlock *to, Value *movers) {
    send(from, to, movers);
    lanes_.CreateBr(goes_back(from, to) || is_dead_end(to) ? block_of(to).code : way_to(after(from, to), to));
  }

  void emit_branch(BranchInst &branch) {
    BasicBlock *from = branch.getParent();
    if (branch.isUnconditional() || branch.getSuccessor(0) == branch.getSuccessor(1))
      return jump(from, branch.getSuccessor(0), lanes_.mask);
    const std::array targets{branch.getSuccessor(0), branch.getSuccessor(1)};
    std::array movers{lanes_.mask, lanes_.mask};
    Value *condition = lanes_.held(branch.getCondition());
    if (!shapes_[branch.getCondition()].is_uniform()) {
      movers = {lanes_.CreateLogicalAnd(lanes_.mask, condition),
                lanes_.CreateLogicalAnd(lanes_.mask, lanes_.CreateNot(condition))};
      if (shapes_.parts(from)) return part(from, targets, movers);
      const unsigned dead = is_dead_end(targets[1]);
      condition = dead == 0 ? lanes_.any(movers[0]) : lanes_.CreateNot(lanes_.any(movers[1]));
      movers[1 - dead] = lanes_.mask;
    }
    const std::array edges{lanes_.new_block("yes"), lanes_.new_block("no")};
    lanes_.CreateCondBr(condition, edges[0], edges[1]);
    for (const unsigned side : {0, 1}) {
      lanes_.SetInsertPoint(edges[side]);
      jump(from, targets[side], movers[side]);
    }
  }

  void part(BasicBlock *from, ArrayRef<BasicBlock *> targets, ArrayRef<Value *> movers) {
    for (const unsigned side : {0, 1}) send(from, targets[side], movers[side]);
    const Places places = after(from, targets);
    for (const unsigned side : {0, 1})
      if (goes_back(from, targets[side]))
        return void(lanes_.CreateCondBr(lanes_.any(movers[side]), block_of(targets[side]).code,
                                        way_to(places, targets[1 - side])));
    lanes_.CreateBr(way_to(places));
  }

  /// A block that is skipped no longer dominates its users, though they run only if it has.
  void restore_ssa() {
    DominatorTree dominators(body_);
    for (Instruction *value : all_of_kind(body_)) {
      SmallVector<Use *> strays;
      for (Use &use : value->uses())
        if (cast<Instruction>(use.getUser())->getParent() != value->getParent() && !dominators.dominates(value, use))
          strays.push_back(&use);
      if (strays.empty()) continue;
      SSAUpdater updater;
      updater.Initialize(value->getType(), value->getName());
      updater.AddAvailableValue(value->getParent(), value);
      for (Use *use : strays) updater.RewriteUse(*use);
    }
    PromoteMemToReg(variables_, dominators);
  }

  const Shapes &shapes_;
  const Schedule &schedule_;
  Function &body_;
  Lanes lanes_;
  std::vector<Block> blocks_;
  DenseMap<PHINode *, AllocaInst *> phis_;
  SmallVector<AllocaInst *> variables_;
  Value *everyone_ = nullptr, *nobody_ = nullptr;
};

} // namespace

void widen(const Shapes &shapes, const Groups &groups, Function &body, Value &count, const Machine &machine) {
  Widener(shapes, groups, body, machine).widen(count);
}

} // namespace oclcc::vectorize

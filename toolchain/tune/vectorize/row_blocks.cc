// Where each lane walks a row of its own, the loop runs in blocks of rounds. Before a block, each lane's elements are
// loaded with vector loads and transposed into a small array, the stage; stores go the other way after it. The rounds
// keep their order, so a sum keeps its bits.
#include "tune/vectorize/addresses.hpp"
#include "tune/vectorize/transposes.hpp"

namespace oclcc::vectorize {
namespace {

constexpr unsigned block_rounds = 16;
constexpr unsigned most_stages = 12;

/// void move(ptr stage, ptr block, i32 rounds, i32 size, i1 backwards): the last two are constants.
constexpr const char *block_load = "oclkit.load_block", *block_store = "oclkit.store_block";

bool is_private_memory(const Value *pointer, const DenseMap<const Value *, Shape> &given) {
  return given.contains(getUnderlyingObject(pointer, 0));
}

/// Whether an access can move to the start or the end of a block without meeting another.
bool may_move(Loops &loops, const Loop &loop, Instruction &access, ArrayRef<Instruction *> accesses) {
  return all_of(accesses, [&](Instruction *other) {
    auto *store = dyn_cast<StoreInst>(isa<StoreInst>(access) ? &access : other);
    Instruction *partner = store == &access ? other : &access;
    if (other == &access || !store) return true;
    return loops.keeps_rounds_apart(loop, *store, *partner) &&
           (!Address(*store).may_overlap(Address(*partner)) ||
            (isa<LoadInst>(partner) && loops.dominators.dominates(partner, store)));
  });
}

struct RowLoop {
  struct Row {
    Instruction *access;
    Value *start;
    std::int64_t step;
  };
  struct Counter {
    PHINode *phi;
    Value *step;
  };

  BasicBlock *before, *header, *latch, *exit;
  Value *rounds;
  SmallVector<Row> rows{};
  SmallVector<Counter> counters{};

  /// The loop becomes the inner one of two.
  void run_in_blocks(unsigned width, Value &lane) const {
    Function &body = *header->getParent();
    BasicBlock *start = BasicBlock::Create(body.getContext(), "block", &body, header);
    BasicBlock *end = BasicBlock::Create(body.getContext(), "block.end", &body, exit);
    before->getTerminator()->replaceSuccessorWith(header, start);
    exit->replacePhiUsesWith(latch, end);
    IRBuilder<> builder(start), after(end);
    builder.SetInsertPoint(builder.CreateBr(header));
    PHINode *done = carry(*start, builder.getInt64(0), end, nullptr);
    Value *next = after.CreateNUWAdd(done, after.getInt64(block_rounds));
    done->addIncoming(next, end);
    after.SetInsertPoint(after.CreateCondBr(after.CreateICmpULT(next, rounds), start, exit));
    for (PHINode &phi : header->phis()) {
      // Lanes may leave the inner loop at different times, so a counter that was carried around would seem to vary.
      const auto *counter = find_if(counters, [&](const Counter &each) { return each.phi == &phi; });
      Value *initial = phi.getIncomingValueForBlock(before);
      phi.setIncomingValueForBlock(before, counter != counters.end()
                                               ? emit_advance(builder, initial, counter->step, done)
                                               : carry(*start, initial, end, phi.getIncomingValueForBlock(latch)));
      phi.replaceIncomingBlockWith(before, start);
    }
    Value *left = builder.CreateSub(rounds, done);
    Value *count = builder.CreateTrunc(
        builder.CreateBinaryIntrinsic(Intrinsic::umin, left, builder.getInt64(block_rounds)), builder.getInt32Ty());
    PHINode *round = count_rounds(start, end, count);

    for (const Row &row : rows) {
      const std::int64_t size = std::abs(row.step);
      const bool backwards = row.step < 0, stores = isa<StoreInst>(row.access);
      Value *stage = allocate(builder, size * width * block_rounds, Align(64), "stage");
      Value *block = emit_advance(builder, row.start, builder.getInt64(row.step), done);
      if (backwards) block = builder.CreatePtrAdd(block, builder.getInt64(row.step * (block_rounds - 1)));
      call_named(stores ? after : builder, stores ? block_store : block_load, builder.getVoidTy(),
                 {stage, block, count, builder.getInt32(size), builder.getInt1(backwards)});
      IRBuilder<> inside(row.access);
      Value *place = inside.CreateZExt(backwards ? inside.CreateSub(inside.getInt32(block_rounds - 1), round) : round,
                                       inside.getInt64Ty());
      place = inside.CreateAdd(inside.CreateMul(place, inside.getInt64(width)), &lane);
      redirect_to_whole(*row.access, inside.CreateGEP(getLoadStoreType(row.access), stage, place));
    }
  }

private:
  PHINode *carry(BasicBlock &start, Value *initial, BasicBlock *end, Value *later) const {
    PHINode *phi = IRBuilder<>(&start, start.begin()).CreatePHI(initial->getType(), 2);
    phi->addIncoming(initial, before);
    if (later) phi->addIncoming(later, end);
    return phi;
  }

  PHINode *count_rounds(BasicBlock *start, BasicBlock *end, Value *count) const {
    IRBuilder<> builder(latch->getTerminator());
    PHINode *round = IRBuilder<>(header, header->begin()).CreatePHI(builder.getInt32Ty(), 2, "round");
    Value *next = builder.CreateAdd(round, builder.getInt32(1), "", true, true);
    round->addIncoming(builder.getInt32(0), start);
    round->addIncoming(next, latch);
    builder.CreateCondBr(builder.CreateICmpSLT(next, count), header, end);
    latch->getTerminator()->eraseFromParent();
    return round;
  }
};

/// The accesses of a loop that can go through a stage. `why` receives the reason if a row cannot.
SmallVector<Instruction *> find_rows(Loops &loops, const Loop &loop, function_ref<bool(Instruction &)> is_own,
                                     std::string &why) {
  SmallVector<Instruction *> rows;
  const std::optional<SmallVector<Instruction *>> accesses = plain_accesses(loop);
  for (BasicBlock *block : loop.blocks())
    for (Instruction &access : *block) {
      Value *pointer = getLoadStorePointerOperand(&access);
      if (!pointer || !Machine::is_bytes(getLoadStoreType(&access)) || !is_own(access) ||
          std::abs(loops.constant_step(loop, pointer).value_or(0)) != access_size(access))
        continue;
      if (!loops.is_counted(loop) || !loops.induction(loop, pointer))
        why = "the length of the row is not known before its loop";
      else if (!accesses)
        why = "the loop has an atomic access, or a call that reaches memory";
      else if (!loops.dominators.dominates(block, loop.getLoopLatch()))
        why = "the row is accessed under a condition";
      else if (!may_move(loops, loop, access, *accesses))
        why = "one round of the loop may use what another stores";
      else if (rows.size() < most_stages)
        rows.push_back(&access);
    }
  return rows;
}

class BlockMove {
public:
  BlockMove(Lanes &lanes, CallInst &old)
      : lanes_(lanes), width_(lanes.machine.width), stage_(lanes.held(old.getArgOperand(0))),
        size_(cast<ConstantInt>(old.getArgOperand(3))->getZExtValue()),
        backwards_(cast<ConstantInt>(old.getArgOperand(4))->isOne()),
        element_(size_ == 8   ? lanes.getDoubleTy()
                 : size_ == 4 ? lanes.getFloatTy()
                              : lanes.getIntNTy(8 * size_)),
        row_(FixedVectorType::get(element_, block_rounds)), run_(longest_run(lanes.machine, size_)) {
    Value *spare = allocate(lanes, size_ * width_ * block_rounds, Align(64), "short_rows");
    Value *spares = lanes.spread(spare, size_ * block_rounds), *counts = lanes.vector(old.getArgOperand(2));
    counts = lanes.CreateSelect(lanes.mask, counts, Constant::getNullValue(counts->getType()));
    Value *blocks = lanes.CreateSelect(lanes.mask, lanes.vector(old.getArgOperand(1)), spares);
    Value *full = lanes.all(lanes.CreateICmpEQ(counts, ConstantInt::get(counts->getType(), block_rounds)));
    const bool stores = old.getCalledFunction()->getName() == block_store;
    const auto copy_short_rows = [&] {
      lanes.choose(full, [] { return nullptr; }, [&] { return copy(blocks, spare, counts, stores); });
    };
    if (!stores) copy_short_rows();
    transpose(spill_lanes(lanes, lanes.CreateSelect(full, blocks, spares)), stores);
    if (stores) copy_short_rows();
  }

private:
  /// A block that is short in some lane passes through `spare`, so that nothing beyond a row is touched.
  Value *copy(Value *blocks, Value *spare, Value *counts, bool stores) {
    Value *places = spill_lanes(lanes_, blocks), *lengths = spill_lanes(lanes_, counts);
    BasicBlock *before = lanes_.GetInsertBlock(), *loop = lanes_.new_block("short"), *done = lanes_.new_block("done");
    lanes_.CreateBr(loop);
    lanes_.SetInsertPoint(loop);
    PHINode *lane = lanes_.CreatePHI(lanes_.getInt64Ty(), 2);
    Value *place = fetch_lane(lanes_, lanes_.getPtrTy(), places, lane), *own = lanes_.CreateGEP(row_, spare, lane);
    Value *length = lanes_.CreateVectorSplat(block_rounds, fetch_lane(lanes_, lanes_.getInt32Ty(), lengths, lane));
    Value *rounds = lanes_.CreateStepVector(length->getType());
    Value *mask = lanes_.CreateICmpSLT(backwards_ ? lanes_.CreateVectorReverse(rounds) : rounds, length);
    if (stores)
      lanes_.CreateMaskedStore(lanes_.CreateAlignedLoad(row_, own, Align(16)), place, Align(1), mask);
    else
      lanes_.CreateAlignedStore(lanes_.CreateMaskedLoad(row_, place, Align(1), mask, Constant::getNullValue(row_)), own,
                                Align(16));
    Value *next = lanes_.CreateAdd(lane, lanes_.getInt64(1));
    lane->addIncoming(lanes_.getInt64(0), before);
    lane->addIncoming(next, loop);
    LLVMContext &context = lanes_.getContext();
    MDNode *rolled = MDNode::getDistinct(
        context, {nullptr, MDNode::get(context, MDString::get(context, "llvm.loop.unroll.disable"))});
    rolled->replaceOperandWith(0, rolled);
    lanes_.CreateCondBr(lanes_.CreateICmpULT(next, lanes_.getInt64(width_)), loop, done)
        ->setMetadata(LLVMContext::MD_loop, rolled);
    lanes_.SetInsertPoint(done);
    return nullptr;
  }

  /// Rows that lie a multiple of 4 KiB apart compete for one set of the cache, which may have only eight ways. So the
  /// lanes of one register finish with their lines before the next begin.
  void transpose(Value *places, bool stores) {
    const unsigned part = lanes_in_register(lanes_.machine, element_);
    SmallVector<Value *> rows(width_);
    for (unsigned base = 0; base < width_; base += part) {
      const auto address = [&](unsigned lane) {
        Value *&row = rows[base + lane];
        return row ? row : row = start_row(places, base + lane);
      };
      for (unsigned first = 0; first < block_rounds; first += run_) move_square(address, base, part, first, stores);
    }
  }

  Value *start_row(Value *places, unsigned lane) {
    // The distances that measured best, on an EPYC with AVX2 and on processors with AVX-512.
    const std::int64_t ahead = (lanes_.machine.isa == Isa::avx512 ? 384 : 128) * (backwards_ ? -1 : 1);
    Value *block = fetch_lane(lanes_, lanes_.getPtrTy(), places, lanes_.getInt64(lane));
    for (unsigned offset = 0; offset < block_rounds * size_; offset += 64)
      emit_prefetch(lanes_, lanes_.CreatePtrAdd(block, lanes_.getInt64(offset + ahead)));
    return block;
  }

  void move_square(LaneAddress address, unsigned base, unsigned part, unsigned first, bool stores) {
    const auto staged = [&](unsigned round) {
      return lanes_.CreateConstGEP1_32(element_, stage_, (first + round) * width_ + base);
    };
    const Align align(size_ * part);
    const auto load = [&](unsigned round) -> Value * {
      return lanes_.CreateAlignedLoad(FixedVectorType::get(element_, part), staged(round), align);
    };
    if (stores) return store_register(lanes_, address, map_to_vector(seq(run_), load), first);
    for (const auto &[round, value] : enumerate(load_register(lanes_, address, element_, first, run_)))
      lanes_.CreateAlignedStore(value, staged(round), align);
  }

  Lanes &lanes_;
  unsigned width_;
  Value *stage_;
  unsigned size_;
  bool backwards_;
  Type *element_, *row_;
  unsigned run_;
};

} // namespace

unsigned run_rows_in_blocks(Function &body, const DenseMap<const Value *, Shape> &given, unsigned &width,
                            unsigned most_rows, std::string &why) {
  if (!has_loops(body)) return 0;
  close_loops(body);
  SmallVector<RowLoop> found;
  bool has_lists = false;
  {
    const Shapes shapes(body, given);
    Loops loops(body);
    const auto is_own = [&](Instruction &access) {
      return is_scattered(shapes, access) && !is_shuffled(shapes, access) &&
             !is_private_memory(getLoadStorePointerOperand(&access), given);
    };
    SmallVector<std::pair<Loop *, SmallVector<Instruction *>>> wanted;
    for (Loop *loop : loops.nest.getLoopsInPreorder())
      if (loop->isInnermost()) wanted.emplace_back(loop, find_rows(loops, *loop, is_own, why));
    for (const auto &[loop, rows] : wanted) {
      if (rows.empty()) continue;
      has_lists |= shapes.parts(loop->getLoopLatch()) && rows.size() == 1 && rows[0]->getType()->isIntegerTy();
      RowLoop &made = found.emplace_back(RowLoop{loop->getLoopPreheader(), loop->getHeader(), loop->getLoopLatch(),
                                                 loop->getExitBlock(), loops.emit_rounds(*loop)});
      for (Instruction *access : rows) {
        Value *pointer = getLoadStorePointerOperand(access);
        made.rows.push_back({access, loops.emit(*loop, loops.induction(*loop, pointer)->getStart()),
                             *loops.constant_step(*loop, pointer)});
      }
      for (PHINode &phi : loop->getHeader()->phis())
        if (const SCEVAddRecExpr *counter = loops.induction(*loop, &phi))
          made.counters.push_back({&phi, loops.emit(*loop, counter->getOperand(1))});
    }
  }
  if (found.empty()) return 0;
  // A list of indices is a small part of its loop's traffic, and the loads that it leads to need the lanes to hide
  // behind.
  if (!has_lists) width = std::min(width, most_rows);
  unsigned count = 0;
  SmallVector<WeakTrackingVH> unused;
  for (const RowLoop &loop : found) {
    unused.push_back(cast<BranchInst>(loop.latch->getTerminator())->getCondition());
    for (const RowLoop::Row &row : loop.rows) unused.push_back(getLoadStorePointerOperand(row.access));
    loop.run_in_blocks(width, *body.getArg(body.arg_size() - 2));
    count += loop.rows.size();
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(unused);
  return count;
}

bool is_block_move(const Instruction &instruction) {
  const Function *callee = callee_of(instruction);
  return callee && (callee->getName() == block_load || callee->getName() == block_store);
}

void widen_block_move(Lanes &lanes, CallInst &old) { BlockMove(lanes, old); }

} // namespace oclcc::vectorize

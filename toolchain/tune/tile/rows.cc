// When each index walks a row of its own, neighbouring work-items touch different lines, and there are too few of them
// to keep the memory busy. Here a group has few indices. Its first work-items own them, and run the item. The others
// help in its loops: they do what is free of order for many rounds at once, and pass the results on in local memory.
// The owner does the rest, in the source's order, while they are at the next rounds.
#include "tune/jam.hpp"
#include "tune/schedule.hpp"
#include "tune/tile/split_loop.hpp"
#include "tune/tile/steps.hpp"

#include <llvm/Transforms/Utils/SSAUpdater.h>

#include <list>

namespace oclcc::tile {
namespace {

/// The owners have a warp to themselves, so that they do not take turns with helpers.
constexpr unsigned first_helper = 32, helpers = 128;
constexpr std::uint64_t most_passed_bytes = 17 << 10;

/// Makes every work-item come to each of `stops` in turn, whichever way its index takes. Returns, for each, whether the
/// index has really come there. Values no longer dominate their uses.
SmallVector<Value *> visit_in_turn(Function &function, ArrayRef<BasicBlock *> stops) {
  const Schedule schedule(function);
  // A stop is the last block of its stretch.
  DenseMap<const BasicBlock *, unsigned> stretches;
  SmallVector<BasicBlock *> ends;
  for (BasicBlock *block : schedule.blocks()) {
    stretches[block] = ends.size();
    if (is_contained(stops, block)) ends.push_back(block);
  }
  for (PHINode *phi : all_of_kind<PHINode>(function)) DemotePHIToStack(phi);
  IRBuilder<> builder(function.getEntryBlock().getTerminator());
  AllocaInst *next = allocate(builder, builder.getInt32Ty(), "next");
  const auto name_of = [&](const BasicBlock *block) { return builder.getInt32(schedule.position(block)); };

  DenseMap<const BasicBlock *, Value *> arrived;
  SmallVector<SwitchInst *> dispatches;
  for (const auto &[stretch, stop] : enumerate(ends)) {
    BasicBlock *onward = stop->getSingleSuccessor();
    builder.SetInsertPoint(&stop->front());
    Value *bound_for = builder.CreateLoad(builder.getInt32Ty(), next);
    arrived[stop] = builder.CreateICmpEQ(bound_for, name_of(stop));
    bound_for = builder.CreateSelect(arrived[stop], name_of(onward), bound_for);
    builder.CreateStore(bound_for, next);
    stop->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(stop);
    dispatches.push_back(
        builder.CreateSwitch(bound_for, stretch + 1 < ends.size() ? ends[stretch + 1] : schedule.blocks().back()));
  }
  for (const auto &[stretch, stop] : enumerate(ends))
    if (const unsigned onward =
            cast<ConstantInt>(cast<SelectInst>(dispatches[stretch]->getCondition())->getTrueValue())->getZExtValue();
        !is_contained(ends, schedule.blocks()[onward]))
      dispatches[stretches[schedule.blocks()[onward]] - 1]->addCase(builder.getInt32(onward),
                                                                    schedule.blocks()[onward]);

  for (BasicBlock *from : schedule.blocks())
    for (BasicBlock *to : SetVector<BasicBlock *>(succ_begin(from), succ_end(from))) {
      const bool is_stop = is_contained(ends, to);
      if (is_contained(ends, from) || (stretches[to] == stretches[from] && !is_stop)) continue;
      builder.SetInsertPoint(BasicBlock::Create(function.getContext(), "wait", &function));
      builder.CreateStore(name_of(to), next);
      builder.CreateBr(ends[stretches[from]]);
      from->getTerminator()->replaceSuccessorWith(to, builder.GetInsertBlock());
      if (is_stop) continue;
      if (SwitchInst *dispatch = dispatches[stretches[to] - 1];
          dispatch->findCaseValue(name_of(to)) == dispatch->case_default())
        dispatch->addCase(name_of(to), to);
    }
  return map_to_vector(stops, [&](const BasicBlock *stop) { return arrived[stop]; });
}

void restore_dominance(Function &function) {
  const DominatorTree dominators(function);
  for (Instruction *value : all_of_kind(function)) {
    SmallVector<Use *> strays;
    for (Use &use : value->uses())
      if (!dominators.dominates(value, use)) strays.push_back(&use);
    if (strays.empty()) continue;
    SSAUpdater updater;
    updater.Initialize(value->getType(), value->getName());
    updater.AddAvailableValue(value->getParent(), value);
    for (Use *use : strays) updater.RewriteUse(*use);
  }
}

/// Has a group run one loop for all its indices.
class SharedLoop : IRBuilder<> {
public:
  /// So many rounds does each helper run at once.
  static unsigned copies_for(const SplitLoop &split, unsigned rows) {
    constexpr unsigned most_size = 400;
    unsigned copies = split.can_idle ? 8 : 1;
    while (copies > 1 && (copies * split.free->getInstructionCount() > most_size ||
                          bytes_for(split, rows, copies) > most_passed_bytes))
      copies /= 2;
    return copies;
  }
  /// Two sets of arrays take turns. The padding puts different rows in different banks.
  static std::uint64_t bytes_for(const SplitLoop &split, unsigned rows, unsigned copies) {
    return std::uint64_t{2} * (helpers * copies + 4 * rows) * split.passed_bytes();
  }

  SharedLoop(const Item &item, SplitLoop &split, unsigned rows, bool across)
      : IRBuilder<>(split.call), item_(item), split_(split), rows_(rows), lanes_(helpers / rows),
        copies_(copies_for(split, rows)), turn_(lanes_ * copies_), pitch_(turn_ + 4), thread_(thread_number(*this)),
        is_owner_(CreateICmpULT(thread_, getInt32(rows))), is_helper_(CreateICmpUGE(thread_, getInt32(first_helper))) {
    Value *helper = CreateAnd(CreateSub(thread_, getInt32(first_helper)), helpers - 1);
    row_ = across ? CreateURem(helper, getInt32(rows)) : CreateUDiv(helper, getInt32(lanes_));
    lane_ = across ? CreateUDiv(helper, getInt32(rows)) : CreateURem(helper, getInt32(lanes_));
  }

  void emit(Value *arrived, Value *passing) {
    arrived_ = arrived;
    split_.connect(passing, 2 * rows_ * pitch_);
    Value *counts = make_local(item_.module(), std::uint64_t{4} * rows_, "counts");
    Value *own_count = CreateSelect(arrived, split_.loop.count, getInt32(0));
    emit_if(*this, is_owner_, [&] { CreateStore(own_count, CreateInBoundsGEP(getInt32Ty(), counts, thread_)); });
    emit_if(*this, arrived, [&] { publishing_ = &*GetInsertPoint(); });
    emit_barrier(*this, true);
    count_ = CreateLoad(getInt32Ty(), CreateInBoundsGEP(getInt32Ty(), counts, row_));
    prepare_helpers();

    const auto turns_for = [&](Value *count) {
      return CreateUDiv(CreateAdd(count, getInt32(turn_ - 1)), getInt32(turn_));
    };
    if (split_.ordered) {
      Value *longest = getInt32(0);
      for (unsigned row = 0; row < rows_; ++row)
        longest = CreateBinaryIntrinsic(
            Intrinsic::umax, longest, CreateLoad(getInt32Ty(), CreateConstInBoundsGEP1_32(getInt32Ty(), counts, row)));
      emit_loop(*this, CreateAdd(turns_for(longest), getInt32(1)), [&](Value *turn) {
        emit_if(*this, is_helper_, [&] { help(turn); });
        emit_if(*this, CreateAnd(arrived, CreateIsNotNull(turn)),
                [&] { follow(CreateSub(turn, getInt32(1)), own_count); });
        emit_barrier(*this, any_of(split_.accesses, [](const Access *access) { return !access->is_constant; }));
      });
    } else {
      emit_if(*this, is_helper_, [&] { emit_loop(*this, turns_for(count_), [&](Value *turn) { help(turn); }); });
    }
    gather_partials();
  }

  Function *jammed() const { return jammed_; }

private:
  /// What a value from before the loop is for the helper's index. Its owner passes on what cannot be computed again.
  Value *for_helper(Value *value) {
    return rebuild(*this, value, known_, [&](Value *source) -> Value * {
      if (source == item_.part(0, Part::index))
        return CreateZExt(CreateAdd(item_.part(0, Part::origin), row_), getInt64Ty());
      const auto *step = dyn_cast<Instruction>(source);
      if (!step || (!step->mayReadOrWriteMemory() && !isa<FreezeInst>(step) && isSafeToSpeculativelyExecute(step)))
        return nullptr;
      Type *type = source->getType();
      Value *memory =
          make_local(item_.module(), rows_ * item_.module().getDataLayout().getTypeAllocSize(type), "given");
      IRBuilder<> owner(publishing_);
      owner.CreateStore(source, owner.CreateInBoundsGEP(type, memory, thread_));
      return CreateLoad(type, CreateInBoundsGEP(type, memory, row_));
    });
  }

  void prepare_helpers() {
    const CallInst &call = *split_.call;
    SmallVector<unsigned> varying{call.arg_size(), call.arg_size() + 1};
    tidy(*split_.free, "adce,simplifycfg");
    for (const auto &[position, argument] : enumerate(call.args())) {
      SmallVector<Value *> &values = given_.emplace_back();
      const auto *partial =
          find_if(split_.partials, [&, place = argument.get()](const Partial &one) { return one.place == place; });
      if (argument == split_.loop.counter || partial != split_.partials.end()) varying.push_back(position);
      if (partial != split_.partials.end()) {
        for (unsigned copy = 0; copy < copies_; ++copy)
          CreateStore(partial->identity, values.emplace_back(allocate(*this, partial->place->getAllocatedType())));
        parts_[partial->place] = values;
      } else if (argument != split_.loop.counter) {
        values.push_back(split_.free->getArg(position)->use_empty() ? PoisonValue::get(argument->getType())
                                                                    : for_helper(argument));
      }
    }
    jammed_ = tune::jam(*split_.free, varying, copies_);
    if (!jammed_) throw Refusal{"the rounds of its loop cannot run in step"};
  }

  Value *element(Value *turn, Value *row, Value *round) {
    Value *line = CreateAdd(CreateMul(CreateAnd(turn, 1), getInt32(rows_)), row);
    return CreateAdd(CreateMul(line, getInt32(pitch_), "", true, true), round, "", true, true);
  }

  /// A round past the end repeats the last, and is not live.
  void help(Value *turn) {
    Value *first = CreateAdd(CreateMul(turn, getInt32(turn_)), lane_);
    emit_if(*this, CreateICmpULT(first, count_), [&] {
      SmallVector<Value *> rounds, elements, lives, arguments;
      for (unsigned copy = 0; copy < copies_; ++copy) {
        Value *round = CreateAdd(first, getInt32(copy * lanes_));
        lives.push_back(copy == 0 ? getTrue() : CreateICmpULT(round, count_));
        rounds.push_back(copy == 0 ? round
                                   : CreateBinaryIntrinsic(Intrinsic::umin, round, CreateSub(count_, getInt32(1))));
        elements.push_back(CreateAdd(element(turn, row_, lane_), getInt32(copy * lanes_), "", true, true));
      }
      for (const SmallVector<Value *> &values : given_) append_range(arguments, values.empty() ? rounds : values);
      append_range(arguments, concat<Value *>(elements, lives));
      CreateCall(jammed_, arguments);
    });
  }

  void follow(Value *turn, Value *count) {
    constexpr unsigned most_size = 200;
    unsigned unroll = std::min(turn_, 32U);
    while (unroll > 1 && unroll * split_.ordered->getInstructionCount() > 2 * most_size) unroll /= 2;
    Value *first = CreateMul(turn, getInt32(turn_)), *start = element(turn, thread_, getInt32(0));
    emit_if(*this, CreateICmpULT(first, count), [&] {
      emit_unrolled(*this, CreateBinaryIntrinsic(Intrinsic::umin, CreateSub(count, first), getInt32(turn_)), unroll,
                    [&](Value *round) {
                      SmallVector<Value *> arguments = OpenLoop::arguments(
                          *split_.call, {{split_.loop.counter, CreateAdd(first, round, "", true, true)}});
                      arguments.append({CreateAdd(start, round, "", true, true), getTrue()});
                      CreateCall(split_.ordered, arguments);
                    });
    });
  }

  /// Ends the loop for the whole group. The owners then add up their helpers' parts, always in the same order.
  void gather_partials() {
    SmallVector<Value *> memories;
    const auto place = [&](Value *memory, Type *type, Value *row, Value *lane) {
      return CreateInBoundsGEP(type, memory, CreateAdd(CreateMul(row, getInt32(lanes_ + 4)), lane));
    };
    for (const Partial &partial : split_.partials) {
      Type *type = partial.place->getAllocatedType();
      Value *memory = memories.emplace_back(
          make_local(item_.module(), rows_ * (lanes_ + 4) * type->getScalarSizeInBits() / 8, "parts"));
      emit_if(*this, is_helper_, [&] {
        Value *total = nullptr;
        for (Value *part : parts_[partial.place]) {
          Value *value = CreateLoad(type, part);
          total = total ? partial.combine(*this, total, value) : value;
        }
        CreateStore(total, place(memory, type, row_, lane_));
      });
    }
    emit_barrier(*this, true);
    for (size_t nth = 0; nth < memories.size(); ++nth)
      emit_if(*this, arrived_, [&] {
        const Partial &partial = split_.partials[nth];
        Type *type = partial.place->getAllocatedType();
        emit_loop(*this, getInt32(0), getInt32(lanes_), getInt32(8), [&](Value *first) {
          SmallVector<Value *> values;
          for (unsigned lane = 0; lane < 8; ++lane)
            values.push_back(CreateLoad(
                type, place(memories[nth], type, thread_, CreateAdd(first, getInt32(lane), "", true, true))));
          for (size_t next = 0; next + 1 < values.size(); next += 2)
            values.push_back(partial.combine(*this, values[next], values[next + 1]));
          CreateStore(partial.combine(*this, CreateLoad(type, partial.place), values.back()), partial.place);
        });
      });
  }

  const Item &item_;
  SplitLoop &split_;
  const unsigned rows_, lanes_, copies_;
  const unsigned turn_, pitch_; ///< the rounds between two barriers, and the elements of a row in local memory
  Value *thread_, *is_owner_, *is_helper_, *row_, *lane_, *arrived_ = nullptr, *count_ = nullptr;
  Instruction *publishing_ = nullptr;
  Rebuilt known_;
  /// For each argument of the body, what the helpers pass: one value, one for each copy, or none for the counter.
  SmallVector<SmallVector<Value *>> given_;
  DenseMap<const AllocaInst *, SmallVector<Value *>> parts_;
  Function *jammed_ = nullptr;
};

class RowBlocks {
public:
  explicit RowBlocks(const Item &model) : item_(model), survey_(item_) {
    SmallVector<BasicBlock *> headers;
    for (const Loop *loop : survey_.loops().getLoopsInPreorder())
      if (loop->isOutermost()) headers.push_back(loop->getHeader());
    for (BasicBlock *header : headers)
      if (std::optional<OpenLoop> loop = OpenLoop::open(*header, survey_))
        splits_.emplace_back(std::move(*loop), survey_);
      else
        leaves_a_loop_ = true;
    for (const SplitLoop &split : splits_) {
      if (!walking_ && walks_rows(split)) walking_ = &split;
      if (!main_ && any_of(split.accesses, [](const Access *access) { return !access->ignores(0); })) main_ = &split;
    }
    if (walking_) main_ = walking_;
    if (!main_) throw Refusal{"it has no counted loop that loads values of the index's own ahead of their use"};
  }

  bool walks() const { return walking_ != nullptr; }
  bool is_ragged() const { return main_->loop.is_ragged; }
  /// Whether it goes over its row again, which is then best still in the cache.
  bool returns() const { return count_if(splits_, walks_rows) > 1; }
  bool reorders() const { return any_of(splits_, std::mem_fn(&SplitLoop::reorders)); }

  /// Nothing if the loop is too short for so few rows in a group.
  std::optional<format::Tiling> build(unsigned rows, std::uint64_t least_length) {
    format::Tiling tiling;
    tiling.group = first_helper + helpers;
    tiling.tile = {rows, 1, 1};
    tiling.advice = leaves_a_loop_ ? format::Advice::possible : walks() ? format::Advice::sure : format::Advice::likely;
    if (!ask_for_length(tiling, item_, main_->loop, least_length)) return std::nullopt;
    std::uint64_t bytes = 16;
    for (const SplitLoop &split : splits_)
      bytes = std::max(bytes, SharedLoop::bytes_for(split, rows, SharedLoop::copies_for(split, rows)));
    if (bytes > most_passed_bytes) throw Refusal{"too many values of a round are needed in order"};
    Value *passing = make_local(item_.module(), bytes, "rounds");

    Function &function = item_.function();
    const SmallVector<Value *> arrived = visit_in_turn(function, prepare_stops());
    SmallVector<Function *> bodies;
    for (const auto &[nth, split] : enumerate(splits_)) {
      SharedLoop shared(item_, split, rows, !walks_rows(split));
      shared.emit(arrived[nth], passing);
      bodies.append({split.call->getCalledFunction(), shared.jammed(), split.free, split.ordered});
      split.call->eraseFromParent();
    }
    restore_dominance(function);
    for (Function *body : bodies)
      if (body) dissolve(*body);
    finish(tiling);
    return tiling;
  }

private:
  static bool walks_rows(const SplitLoop &split) {
    return any_of(split.accesses,
                  [](const Access *access) { return access->leaps_along(0) && access->runs_with_loop(); });
  }

  /// Sends work-items with no index straight to the end, and returns the blocks of the loops' calls.
  SmallVector<BasicBlock *> prepare_stops() {
    Function &function = item_.function();
    BasicBlock &entry = function.getEntryBlock();
    const SmallVector<ReturnInst *> returns = all_of_kind<ReturnInst>(function);
    if (returns.size() != 1) throw Refusal{"it never returns"};
    BasicBlock *end = returns[0]->getParent()->splitBasicBlock(returns[0], "end");
    for (AllocaInst *memory : all_of_kind<AllocaInst>(function)) memory->moveBeforePreserving(entry, entry.begin());
    BasicBlock *start = entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca(), "own");
    ReplaceInstWithInst(entry.getTerminator(), BranchInst::Create(start, end, item_.part(0, Part::live)));
    return map_to_vector(splits_, [](const SplitLoop &split) {
      BasicBlock *stop = split.call->getParent()->splitBasicBlock(split.call, "together");
      stop->splitBasicBlock(split.call->getNextNode(), "alone");
      return stop;
    });
  }

  void finish(format::Tiling &tiling) {
    Frame frame(item_, tiling);
    // Work-items see each other's stores after a barrier, which `restrict` would deny.
    for (const auto &[instruction, access] : survey_.accesses())
      if (const auto *buffer = dyn_cast_or_null<Argument>(access.object); buffer && !access.is_constant)
        frame.kernel().removeParamAttr(buffer->getArgNo(), Attribute::NoAlias);
    SmallVector<Value *> arguments = frame.arguments();
    Value *thread = thread_number(frame), *index = frame.CreateAdd(frame.origin(0), thread, "", true, true);
    arguments[item_.position(0, Part::live)] = frame.CreateAnd(
        frame.CreateICmpULT(thread, frame.getInt32(tiling.tile[0])), frame.CreateICmpSLE(index, frame.last(0)));
    arguments[item_.position(0, Part::index)] = frame.CreateZExt(index, frame.getInt64Ty());
    ValueToValueMapTy map;
    Function *copy = CloneFunction(&item_.function(), map);
    frame.CreateCall(copy, arguments);
    dissolve(*copy);
    tidy(frame.kernel(), "sroa,early-cse,simplifycfg");
    share_addresses(frame.kernel());
  }

  Item item_;
  Survey survey_;
  std::list<SplitLoop> splits_;
  const SplitLoop *walking_ = nullptr, *main_ = nullptr;
  bool leaves_a_loop_ = false;
};

} // namespace

void add_row_blocks(const Job &job) {
  using tune::Transformation;
  if (job.survey.loops().empty() || !job.choices.allows(Transformation::row_blocks)) return;
  struct Size {
    unsigned rows;
    std::uint64_t least_length;
    double least_groups, most_groups;
  };
  try {
    const RowBlocks look(job.item);
    SmallVector<Size> sizes;
    if (!look.walks())
      sizes = {{16, 256, 0, 32}};
    else if (look.is_ragged())
      sizes = {{16, 32, 0, 0}};
    else if (look.returns())
      sizes = {{2, 1024, 0, 0}, {16, 32, 0, 0}};
    else
      sizes = {{16, 32, 3, 0}, {4, 256, 0, 0}};
    if (const char *e = getenv("DEV_ROWS"); e && !look.is_ragged()) {
      sizes.clear();
      for (StringRef s : split(e, ',')) sizes.push_back({(unsigned)std::stoi(s.str()), 32, 0, 0});
    }
    std::string text;
    for (const Size &size : sizes) {
      std::optional<format::Tiling> tiling = RowBlocks(job.item).build(size.rows, size.least_length);
      if (!tiling) continue;
      tiling->least_groups = size.least_groups;
      tiling->most_groups = size.most_groups;
      job.list.push_back(*tiling);
      text += (text.empty() ? "" : " or ") + std::to_string(size.rows);
    }
    if (text.empty()) throw Refusal{"its loop is too short"};
    job.choices.did(Transformation::row_blocks,
                    Twine(helpers) + " work-items load for " + text + " indices, and each sum " +
                        (look.reorders() ? "takes a new order where the source allows that" : "keeps its order"));
  } catch (const Refusal &refusal) {
    job.choices.missed(Transformation::row_blocks, refusal.reason);
  }
}

} // namespace oclcc::tile

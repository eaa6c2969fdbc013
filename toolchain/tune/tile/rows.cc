// When each index walks a row of its own, neighbouring work-items touch different lines, and there may be too few of
// them to keep the memory busy. Here a group loads the rows of its indices together.
#include "tune/tile/shared_loop.hpp"
#include "tune/tile/steps.hpp"

#include <list>

namespace oclcc::tile {
namespace {

class RowBlocks {
public:
  RowBlocks(const Item &model, const Crew &crew) : item_(model), survey_(item_), crew_(crew) {
    SmallVector<BasicBlock *> headers;
    for (const Loop *loop : survey_.loops().getLoopsInPreorder())
      if (loop->isOutermost()) headers.push_back(loop->getHeader());
    for (BasicBlock *header : headers)
      if (std::optional<OpenLoop> loop = OpenLoop::open(*header, survey_))
        splits_.emplace_back(std::move(*loop), survey_, crew.is_all_owners());
      else
        leaves_a_loop_ = true;
    for (const SplitLoop &split : splits_) {
      if (!walking_ && walks_rows(split)) walking_ = &split;
      if (!main_ && any_of(split.accesses, [](const Access *access) { return !access->ignores(0); })) main_ = &split;
    }
    if (walking_) main_ = walking_;
  }

  bool has_work() const { return main_ != nullptr; }
  bool walks() const { return walking_ != nullptr; }
  format::Advice advice() const {
    if (leaves_a_loop_ || (walks() && walks_columns(*main_))) return format::Advice::possible;
    return walks() && item_.indices() == 1 ? format::Advice::sure : format::Advice::likely;
  }
  bool is_ragged() const { return main_->loop.is_ragged; }
  /// Whether it goes over its row again, which is then best still in the cache.
  bool returns() const { return count_if(splits_, walks_rows) > 1; }
  bool has_order() const {
    return any_of(splits_, [](const SplitLoop &split) { return split.ordered != nullptr; });
  }
  bool reorders() const { return any_of(splits_, std::mem_fn(&SplitLoop::reorders)); }

  /// Nothing if the loop is too short for the crew, or too much of a round is needed in order.
  std::optional<format::Tiling> build(std::uint64_t least_length) {
    if (!main_) return std::nullopt;
    format::Tiling tiling;
    tiling.group = crew_.size();
    tiling.tile = {crew_.rows, 1, 1};
    tiling.advice = advice();
    if (!ask_for_length(tiling, item_, main_->loop, least_length)) return std::nullopt;
    auto coverages =
        map_to_vector(splits_, [&](const SplitLoop &split) { return Coverage(crew_, split, !walks_rows(split)); });
    for (const auto &[nth, coverage] : enumerate(coverages)) coverage.goes_back = has_order() || nth % 2 == 1;
    std::uint64_t bytes = 16;
    for (const auto &[coverage, split] : zip(coverages, splits_)) bytes = std::max(bytes, coverage.bytes(split));
    if (bytes > most_local_bytes) return std::nullopt;
    Value *passing = make_local(item_.module(), bytes, "rounds");

    Function &function = item_.function();
    const SmallVector<Value *> arrived = visit_in_turn(function, prepare_stops());
    SmallVector<Function *> bodies;
    for (const auto &[nth, split] : enumerate(splits_)) {
      Function *jammed = share_loop(item_, split, coverages[nth], arrived[nth], passing);
      bodies.append({split.call->getCalledFunction(), jammed, split.free, split.ordered});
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

  /// Whether the loop may also go down a column, which the helpers of one row would load from as many lines.
  static bool walks_columns(const SplitLoop &split) {
    return any_of(split.accesses, [](const Access *access) {
      return access->is_regular && !access->ignores(0) && !access->runs_with_loop();
    });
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
    for (const Access &access : make_second_range(survey_.accesses()))
      if (!access.is_constant) item_.share(access.object);
    Frame frame(item_, tiling);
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
  Crew crew_;
  std::list<SplitLoop> splits_;
  const SplitLoop *walking_ = nullptr, *main_ = nullptr;
  bool leaves_a_loop_ = false;
};

} // namespace

void add_row_blocks(const Job &job) {
  using tune::Transformation;
  if (!job.choices.allows(Transformation::row_blocks)) return;
  if (job.survey.loops().empty()) return job.choices.missed(Transformation::row_blocks, "it has no loop");
  struct Size {
    Crew crew;
    std::uint64_t least_length;
    double least_groups = 0, most_groups = 0;
  };
  constexpr Size many{{128, 128}, 8, 6};
  try {
    const RowBlocks look(job.item, {8, 128});
    if (!look.has_work())
      throw Refusal{"it has no counted loop that loads values of the index's own ahead of their use"};
    SmallVector<Size> sizes;
    if (!look.walks())
      sizes = {{{16, 128}, 256, 0, 32}};
    else if (look.is_ragged())
      sizes = {many, {{8, 128}, 64, 0, 64}};
    else if (look.returns() && !look.has_order())
      sizes = {{{1, 128}, 2560}, {{1, 64}, 1200}, {{8, 128}, 96}, many};
    else if (look.reorders() && !look.has_order())
      sizes = {{{1, 256}, 6144}, {{2, 128}, 1024}, {{4, 128}, 128}, many};
    else if (look.returns())
      sizes = {{{8, 256}, 256, 3}, {{4, 128}, 128}, many};
    else
      sizes = {many, {{16, 256}, 256, 1.5}, {{4, 128}, 128}};
    std::string text;
    for (const Size &size : sizes) {
      std::optional<format::Tiling> tiling = RowBlocks(job.item, size.crew).build(size.least_length);
      if (!tiling) continue;
      tiling->least_groups = size.least_groups;
      tiling->most_groups = size.most_groups;
      // Nothing tells how long ragged rows are, but owners that also help lose little on short ones.
      if (look.is_ragged() && size.crew.is_all_owners() && look.advice() != format::Advice::possible)
        tiling->advice = format::Advice::likely;
      job.list.push_back(*tiling);
      text += (text.empty() ? "" : " or ") + std::to_string(size.crew.rows);
    }
    if (text.empty()) throw Refusal{"its loop is too short, or needs too much of each round in order"};
    job.choices.did(Transformation::row_blocks,
                    "a work-group loads for " + text + " indices, and each sum " +
                        (look.reorders() ? "takes a new order where the source allows that" : "keeps its order"));
  } catch (const Refusal &refusal) {
    job.choices.missed(Transformation::row_blocks, refusal.reason);
  }
}

} // namespace oclcc::tile

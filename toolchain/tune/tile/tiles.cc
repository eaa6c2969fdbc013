// Chooses the tiles for an item, by what neighbouring indices have in common.
#include "tune/tile/steps.hpp"

#include <cmath>

namespace oclcc::tile {
namespace {

using tune::Transformation;

/// The dimension along which the fewest accesses leap. A store that leaps costs more than a load.
unsigned best_for_neighbours(const Job &job) {
  std::array<double, 3> costs{};
  for (const auto &[instruction, access] : job.survey.accesses())
    for (unsigned dimension = 0; dimension < job.item.indices(); ++dimension)
      if (access.is_in_buffer && access.leaps_along(dimension))
        costs[dimension] += (isa<StoreInst>(instruction) ? 3 : 1) *
                            std::pow(8, job.survey.loops().getLoopDepth(instruction->getParent()));
  return std::min_element(costs.begin(), costs.begin() + job.item.indices()) - costs.begin();
}

Layout along(unsigned first, unsigned second) {
  Layout layout;
  layout.axes = {first, second, 3 - first - second};
  return layout;
}

std::string size_text(const format::Tiling &tiling) {
  return std::to_string(tiling.tile[0]) + (tiling.tile[1] > 1 ? " x " + std::to_string(tiling.tile[1]) : "");
}

class Tiler {
public:
  explicit Tiler(const Job &job) : job_(job), indices_(job.item.indices()) {
    if (!job.choices.allows(Transformation::interchange)) return;
    first_ = best_for_neighbours(job);
    if (first_ == 0) job.choices.missed(Transformation::interchange, "the first index has the shortest strides");
  }

  void add() {
    const size_t before = job_.list.size();
    const bool jams = job_.choices.allows(Transformation::jam);
    if (jams && job_.choices.allows(Transformation::tile)) attempt(Transformation::tile, &Tiler::add_staged);
    if (jams && job_.list.size() == before) attempt(Transformation::jam, &Tiler::add_jammed);
    if (first_ == 0) return;
    if (job_.list.size() == before) {
      Item item(job_.item);
      Layout layout = along(first_, 0);
      layout.threads = {64, 4};
      job_.list.push_back(lay_out(item, layout, false));
    }
    job_.choices.did(Transformation::interchange,
                     "neighbouring work-items take neighbouring values of index " + Twine(first_ + 1));
  }

private:
  void attempt(Transformation what, void (Tiler::*step)()) {
    const size_t before = job_.list.size();
    try {
      (this->*step)();
    } catch (const Refusal &refusal) {
      if (job_.list.size() == before) job_.choices.missed(what, refusal.reason);
    }
  }

  /// The loop that has the most shared loads of some kinds, as its position among all; and how many it has.
  std::pair<size_t, unsigned> best_loop(const Layout &layout, ArrayRef<Sharing> kinds) const {
    std::pair<size_t, unsigned> best;
    for (const auto &[position, loop] : enumerate(job_.survey.loops().getLoopsInPreorder())) {
      if (!loop->isInnermost() || !job_.survey.is_shared(loop->getHeader())) continue;
      const unsigned count = count_if(job_.survey.accesses(), [&, loop = loop](const auto &entry) {
        return loop->contains(entry.first) && entry.second.is_constant && entry.second.is_in_buffer &&
               is_contained(kinds, sharing_of(entry.second, layout));
      });
      if (count > best.second) best = {position, count};
    }
    return best;
  }

  void add_staged() {
    for (unsigned second = 0; second < indices_; ++second) {
      if (second == first_) continue;
      Layout layout = along(first_, second);
      layout.threads = {16, 16};
      if (const auto [loop, count] = best_loop(layout, {Sharing::along_first, Sharing::along_second}); count >= 2)
        return add_squares(layout, loop);
      if (add_transposed(layout)) return;
    }
    Layout layout = along(first_, first_ == 0 ? 1 : 0);
    layout.is_contiguous = true;
    if (const auto [loop, count] = best_loop(layout, Sharing::window); count != 0)
      return add_strip(layout, loop, count);
    throw Refusal{"it has no loop in which neighbouring indices load the same values, and transposes nothing"};
  }

  /// The bytes of registers that an index keeps through a loop, the widest access there, and its instructions.
  struct Needs {
    unsigned kept = 0, widest = 4, size = 0;
  };
  Needs needs_of(size_t position) const {
    const Loop &loop = *job_.survey.loops().getLoopsInPreorder()[position];
    Needs needs;
    for (const PHINode &phi : loop.getHeader()->phis())
      if (job_.survey.varies(&phi) && !phi.getType()->isPointerTy())
        needs.kept += std::max<unsigned>(phi.getType()->getScalarSizeInBits() / 8, 4);
    for (const BasicBlock *block : loop.blocks())
      for (const Instruction &step : *block) {
        if (const Access *access = job_.survey.find(&step))
          needs.widest = std::max<unsigned>(needs.widest, access->size);
        const bool is_address = step.getType()->isPointerTy() || step.getType()->isIntegerTy(64);
        if (job_.survey.varies(&step) && !is_address && !isa<PHINode, LoadInst>(step))
          needs.size += isa<CallInst>(step) && !isa<IntrinsicInst>(step) ? 20
                        : step.getOpcode() == Instruction::FDiv          ? 8
                                                                         : 1;
      }
    needs.kept = std::max(needs.kept, 4U);
    return needs;
  }

  /// As in a matrix product: the rounds of a loop load values that belong to a row of the tile, or to a column.
  void add_squares(Layout layout, size_t loop) {
    constexpr unsigned most_kept = 256, most_size = 320, most_in_all = 4000;
    const Needs needs = needs_of(loop);
    unsigned side = 8;
    while (side > 2 && (side * side * needs.kept > most_kept || side * side * needs.size > most_size ||
                        side * side * job_.item.function().getInstructionCount() > most_in_all))
      side /= 2;
    std::string sizes;
    for (const unsigned copies : {side, side / 2}) {
      layout.copies = {copies, copies};
      layout.run = std::min(copies, 16 / needs.widest);
      format::Tiling *tiling = add_loop(layout, loop, copies == 8 ? 8 : 16, copies == 8 ? 4 : 8, 16);
      tiling->least_groups = copies == side ? 1.5 : 0.2;
      sizes += (sizes.empty() ? "" : " or ") + size_text(*tiling);
    }
    job_.choices.did(Transformation::tile, sizes + " indices share what a loop loads, in local memory");
    job_.choices.did(Transformation::jam, "up to " + Twine(side) + " x " + Twine(side) + " indices in each work-item");
  }

  /// As in a filter: each index reads a window that overlaps its neighbour's.
  void add_strip(Layout layout, size_t loop, unsigned loads) {
    const Needs needs = needs_of(loop);
    layout.threads = {128, 1};
    std::string sizes;
    // With an odd multiple of 4, the wide accesses of neighbouring work-items fall in different banks.
    for (const unsigned copies : {12U, 4U}) {
      if (copies > 4 && (needs.widest > 4 || needs.size > 8 || loads > 1)) continue;
      layout.copies = {copies, 1};
      format::Tiling *tiling = add_loop(layout, loop, 128, needs.size > 8 ? 2 : 8, 12);
      tiling->least_groups = copies > 4 ? 4 : 1;
      sizes += (sizes.empty() ? "" : " or ") + size_text(*tiling);
    }
    job_.choices.did(Transformation::tile, sizes + " indices share a sliding window, in local memory");
    job_.choices.did(Transformation::jam, "neighbouring indices in each work-item share that window's values");
  }

  /// Makes the accesses that a work-item must leave out when it is not live depend on that.
  static void guard(Item &item, const Survey &survey, const Layout &layout, ArrayRef<StoreInst *> exempt = {}) {
    SmallVector<Instruction *> guarded = survey.guarded();
    if (!tolerates_garbage(guarded)) throw Refusal{"a branch or an address depends on a buffer that it writes"};
    erase_if(guarded, [&](Instruction *access) { return is_contained(exempt, access); });
    IRBuilder<> builder(&*item.function().getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    Value *live = item.part(layout.axes[0], Part::live);
    if (item.indices() > 1) live = builder.CreateAnd(live, item.part(layout.axes[1], Part::live));
    guard_accesses(guarded, live);
  }

  format::Tiling *add_loop(const Layout &layout, size_t position, unsigned rounds, unsigned unroll, unsigned least) {
    Item item(job_.item);
    const Survey survey(item);
    const Loop &found = *survey.loops().getLoopsInPreorder()[position];
    const SmallVector<StoreInst *> results = results_to_pass(survey, found, layout);
    guard(item, survey, layout, results);
    std::optional<OpenLoop> loop = OpenLoop::open(*found.getHeader(), survey);
    if (!loop) throw Refusal{"the length of its loop is not known when that starts"};
    format::Tiling rule;
    if (!ask_for_length(rule, item, *loop, least)) throw Refusal{"its loop is too short"};
    std::uint64_t bytes = 0;
    for (StoreInst *store : results) {
      bytes += layout.extent(0) * survey.find(store)->size;
      pass_result(item, survey, *store, layout);
    }
    // The survey knows them by their addresses, which no new instruction may take.
    SmallVector<unique_value> replaced;
    for (StoreInst *store : results) {
      store->removeFromParent();
      store->dropAllReferences();
      replaced.emplace_back(store);
    }
    if (bytes + stage_loop(item, survey, *loop, layout, rounds, unroll) > most_local_bytes)
      throw Refusal{"its indices share more than local memory holds"};
    format::Tiling &tiling = job_.list.emplace_back(lay_out(item, layout, true));
    std::tie(tiling.advice, tiling.length_argument, tiling.least_length) =
        std::tie(rule.advice, rule.length_argument, rule.least_length);
    return &tiling;
  }

  bool add_transposed(Layout layout) {
    constexpr size_t most_loads = 3;
    layout.threads = {32, 8};
    layout.copies = {1, 4};
    Item item(job_.item);
    const Survey survey(item);
    SmallVector<LoadInst *> loads;
    for (const auto &[instruction, access] : survey.accesses())
      if (auto *load = dyn_cast<LoadInst>(instruction);
          load && access.leaps_along(layout.axes[0]) && access.runs_along(layout.axes[1]) &&
          survey.is_shared(load->getParent()) && !survey.loops().getLoopFor(load->getParent()) &&
          Addresses(item, survey).can_stage(*load, nullptr))
        loads.push_back(load);
    if (loads.empty() || loads.size() > most_loads) return false;
    guard(item, survey, layout);
    // One load's address may come from another.
    for (LoadInst *load : reverse(loads)) stage_transposed(item, survey, *load, layout);
    for (LoadInst *load : loads) load->eraseFromParent();
    job_.list.push_back(lay_out(item, layout, true));
    job_.choices.did(Transformation::tile,
                     size_text(job_.list.back()) + " indices transpose what they load, in local memory");
    job_.choices.did(Transformation::jam, Twine(layout.copies[1]) + " indices in each work-item");
    return true;
  }

  static double count_loads(Function &function) {
    const LoopInfo loops{DominatorTree(function)};
    double count = 0;
    for (const LoadInst *load : all_of_kind<LoadInst>(function))
      if (tune::is_from_buffer(*load)) count += std::pow(8, loops.getLoopDepth(load->getParent()));
    return count;
  }

  /// Indices in one work-item share loads in registers: those of a stencil, or those of a loop that all run.
  void add_jammed() {
    constexpr unsigned most_in_all = 5000;
    const double alone = count_loads(job_.item.function());
    const bool has_loops = !job_.survey.loops().empty();
    if (any_of(make_second_range(job_.survey.accesses()),
               [&](const Access &access) { return access.leaps_along(first_) && access.runs_with_loop(); }))
      throw Refusal{"each index walks a row of its own"};
    Layout layout = along(first_, indices_ == 1 ? 1 : first_ == indices_ - 1 ? indices_ - 2 : indices_ - 1);
    layout.threads = indices_ == 1 ? std::array{128U, 1U} : std::array{64U, 2U};
    std::string sizes;
    for (const unsigned copies : has_loops ? std::array{4U, 2U} : std::array{16U, 8U}) {
      if (alone < 4 || (copies == 16 && alone < 16) ||
          copies * job_.item.function().getInstructionCount() > most_in_all || (indices_ == 1 && !has_loops))
        continue;
      layout.copies[indices_ == 1 ? 0 : 1] = copies;
      Item item(job_.item);
      // With one index there may be few groups, and one that ran its indices singly would keep the rest waiting.
      const bool in_step = indices_ == 1;
      if (in_step) guard(item, Survey(item), layout);
      format::Tiling tiling = lay_out(item, layout, in_step);
      Function *kernel = item.module().getFunction(tiling.symbol);
      // The edge of a range has a copy of the item, in two loops.
      const double share = (count_loads(*kernel) - (in_step ? 0 : 64 * alone)) / (copies * alone);
      if (share > 0.8) {
        kernel->eraseFromParent();
        break;
      }
      tiling.least_groups = 4;
      tiling.advice = share <= 0.5 && !has_loops ? format::Advice::likely : format::Advice::possible;
      job_.list.push_back(tiling);
      sizes += (sizes.empty() ? "" : " or ") + std::to_string(copies);
    }
    if (sizes.empty()) throw Refusal{"neighbouring indices have few loads in common"};
    job_.choices.did(Transformation::jam, sizes + " indices in each work-item share their loads");
  }

  const Job &job_;
  unsigned indices_, first_ = 0;
};

} // namespace

void add_tiles(const Job &job) { Tiler(job).add(); }

} // namespace oclcc::tile

// A tile is several gangs that are jammed: they go through the kernel together, so that they share loads in registers,
// or so that their accesses add up to whole cache lines.
#include "tune/jam.hpp"
#include "tune/vectorize/addresses.hpp"
#include "tune/vectorize/steps.hpp"

#include <llvm/IR/ConstantRange.h>

namespace oclcc::vectorize {
namespace {

constexpr unsigned most_tile_instructions = 1600;
/// Of one row, in a tile that walks down its columns. More would be spilled.
constexpr unsigned column_registers = 8;
constexpr std::uint64_t whole_row = 1 << 20;

/// Knowing this, the optimiser sees through `int` arithmetic on the indices.
void bound_indices(Function &function, unsigned indices) {
  const ConstantRange range(APInt(64, 0), APInt(64, tile_index_limit));
  for (unsigned index = 0; index < indices; ++index)
    function.addParamAttr(index, Attribute::get(function.getContext(), Attribute::Range, range));
}

/// The loads that a gang must test for being consecutive.
unsigned tested_loads(Function &item) {
  const Shapes across(item, varying_with(item, 0));
  return count_if(all_of_kind<LoadInst>(item),
                  [&](LoadInst *load) { return across[load->getPointerOperand()].kind == Shape::likely; });
}

class Tiler {
public:
  Tiler(Function &item, unsigned indices, const Request &request, bool may_copy)
      : request_(request), may_copy_(may_copy), indices_(indices) {
    ValueToValueMapTy map;
    item_ = scalars_.emplace_back(CloneFunction(&item, map));
    bound_indices(*item_, indices);
    assume_guards(*item_, indices);
    flatten(*item_, true);
    const unsigned tested = tested_loads(*item_);
    assume_inside_edges(*item_, indices);
    flatten(*item_);
    spares_tests_ = tested >= 4 && tested_loads(*item_) == 0;
    close_loops(*item_);
    for (unsigned index = 0; index < std::min(indices, 2U); ++index)
      widen_index_arithmetic(Shapes(*item_, varying_with(*item_, index)), *item_);
  }
  Tiler(const Tiler &) = delete;
  Tiler &operator=(const Tiler &) = delete;
  ~Tiler() {
    for (Function *function : reverse(scalars_)) function->eraseFromParent();
  }

  Tile make(bool along_rows) {
    if (along_rows && !walk_columns()) hide_latency();
    if (!along_rows && !share_loop_loads() && !transpose() && !share_neighbours()) skip_edges();
    return tile_;
  }

private:
  unsigned register_bytes() const { return Machine{request_.isa, 0}.register_bits() / 8; }
  unsigned most_copies() const { return bit_floor(most_tile_instructions / item_->getInstructionCount()); }

  /// The same function for `copies` values of an index, `step` apart. Null if it cannot be jammed.
  Function *jammed(Function &one, unsigned index, unsigned copies, unsigned step) {
    Function *several = copies < 2 ? nullptr : tune::jam(one, index, copies);
    if (!several) return nullptr;
    scalars_.push_back(several);
    IRBuilder<> builder(one.getContext());
    Function *tile = scalars_.emplace_back(
        start_function(builder, *one.getParent(), one.getName() + ".tile", one.getFunctionType()->params()));
    SmallVector<Value *> arguments;
    for (Argument &parameter : tile->args()) {
      if (one.getArg(parameter.getArgNo())->hasNoAliasAttr()) parameter.addAttr(Attribute::NoAlias);
      arguments.push_back(&parameter);
      for (unsigned copy = 1; copy < copies && parameter.getArgNo() == index; ++copy)
        arguments.push_back(builder.CreateNSWAdd(&parameter, builder.getInt64(copy * step)));
    }
    CallInst *call = builder.CreateCall(several, arguments);
    inherit_context(*tile, one);
    InlineFunctionInfo info;
    InlineFunction(*call, info);
    bound_indices(*tile, indices_);
    // LLVM would not find that (int)(y + 1) - 1 is (int)y.
    for (TruncInst *narrow : all_of_kind<TruncInst>(*tile))
      if (auto *sum = dyn_cast<BinaryOperator>(narrow->getOperand(0));
          sum && is_contained(arguments, sum) && narrow->getType()->isIntegerTy(32)) {
        builder.SetInsertPoint(narrow);
        Value *first = builder.CreateTrunc(sum->getOperand(0), narrow->getType());
        replace(narrow, builder.CreateNSWAdd(first, builder.CreateTrunc(sum->getOperand(1), narrow->getType())));
      }
    run_function_passes(*tile, "early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,early-cse<memssa>");
    return tile;
  }

  Gang gang_of(Function *scalar, unsigned width, bool always = false) const {
    Request request = request_;
    request.width = width;
    request.always |= always;
    if (scalar) return make_gang(*scalar, {}, request);
    Gang none;
    none.remark = "it is too large, or has an atomic access or a call with effects";
    return none;
  }

  bool finish(Gang gang, unsigned rows, std::array<std::uint64_t, 2> chunk, const Twine &remark) {
    if (!gang.function) return tile_.remark = gang.remark, false;
    tile_.gang = std::move(gang);
    tile_.rows = rows;
    tile_.chunk = chunk;
    tile_.remark = remark.str();
    return true;
  }

  /// As in a matrix product: a loop loads vectors that all rows need.
  bool share_loop_loads() {
    const Shapes across(*item_, varying_with(*item_, 0)), down(*item_, varying_with(*item_, 1));
    const DenseSet<const BasicBlock *> some_rows = blocks_of_some_lanes(down, *item_),
                                       some_lanes = blocks_of_some_lanes(across, *item_);
    SmallVector<LoadInst *> shared;
    unsigned size = 4, sums = 1;
    for (LoadInst *load : all_of_kind<LoadInst>(*item_)) {
      const Loop *loop = across.schedule().loops().getLoopFor(load->getParent());
      if (!loop || across[load].is_uniform() || !down[load].is_uniform() || some_rows.contains(load->getParent()))
        continue;
      shared.push_back(load);
      size = std::max<unsigned>(size, access_size(*load));
      sums = std::max<unsigned>(sums, count_if(loop->getHeader()->phis(), [&](PHINode &phi) {
                                  return !across[&phi].is_strided() && !down[&phi].is_uniform();
                                }));
    }
    if (shared.empty() || size > 8) return false;
    // Each row's sums take two registers, and all of them half of those that there are.
    const unsigned width = 2 * register_bytes() / size;
    const unsigned rows = std::min(std::max(bit_floor(register_bytes() / 8 / sums), 2U), most_copies());
    if (!finish(gang_of(jammed(*item_, 1, rows, 1), width), rows, {width, 256},
                Twine(rows) + " rows share what their loop loads"))
      return false;
    tile_.goes_down = tile_.may_be_narrow = true;
    erase_if(shared, [&](LoadInst *load) {
      return some_lanes.contains(load->getParent()) || !Machine::is_bytes(load->getType());
    });
    if (!may_copy_ || shared.empty() || any_of(make_pointer_range(*item_), is_dead_end)) return true;
    const auto [writer, reader] = split_off_panel(*item_, shared, width);
    scalars_.append({writer, reader});
    tile_.panel_reader = gang_of(jammed(*reader, 1, rows, 1), width, true);
    if (tile_.panel_reader.function) tile_.panel_writer = gang_of(writer, width, true);
    return true;
  }

  /// An access that is scattered across the lanes is consecutive down the rows, where it can be a group.
  bool transpose() {
    if (has_loops(*item_) || !request_.wide_accesses) return false;
    const Shapes across(*item_, varying_with(*item_, 0)), down(*item_, varying_with(*item_, 1));
    const DenseSet<const BasicBlock *> some_rows = blocks_of_some_lanes(down, *item_);
    unsigned side = 0;
    for (Instruction *access : all_of_kind(*item_))
      if (Value *pointer = getLoadStorePointerOperand(access);
          pointer && is_scattered(across, *access) && !some_rows.contains(access->getParent()) &&
          down[pointer].is_strided() && !down[pointer].is_uniform() && std::abs(down[pointer].stride) <= 16)
        side =
            std::max<unsigned>(side, bit_floor<unsigned>(std::clamp<int>(64 / std::abs(down[pointer].stride), 4, 16)));
    const unsigned rows = std::min(side, most_copies());
    // The estimate does not know that the scalar loop would wait for the cache.
    const bool only_moves = item_->getInstructionCount() <= 40;
    return rows >= 4 && finish(gang_of(jammed(*item_, 1, rows, 1), side, only_moves), rows, {1024, 64},
                               Twine(rows) + " rows are transposed in registers");
  }

  /// As in a convolution: neighbouring rows load the same elements.
  bool share_neighbours() {
    const auto vector_loads = [](Function &function) {
      const Shapes across(function, varying_with(function, 0));
      SmallVector<LoadInst *> loads = all_of_kind<LoadInst>(function);
      erase_if(loads, [&](LoadInst *load) { return across[load].is_uniform(); });
      return loads;
    };
    const SmallVector<LoadInst *> loads = vector_loads(*item_);
    if (has_loops(*item_) || loads.size() < 8) return false;
    const unsigned size = std::clamp<unsigned>(access_size(*loads[0]), 4, 8), rows = std::min(4U, most_copies());
    Function *tile = jammed(*item_, 1, rows, 1);
    if (tile && 3 * vector_loads(*tile).size() > 2 * loads.size() * rows) return false;
    return finish(gang_of(tile, register_bytes() / size), rows, {whole_row, 4 * rows},
                  Twine(rows) + " rows share their neighbours");
  }

  /// As on a periodic lattice: nothing is shared, but a gang away from the edges needs no tests and no masks.
  bool skip_edges() {
    return spares_tests_ && !has_loops(*item_) &&
           finish(gang_of(item_, 0), 1, {whole_row, 8}, "a gang away from the edges has code of its own");
  }

  /// Each index walks down a column. One gang's share of a row is too short for memory to deliver it quickly.
  bool walk_columns() {
    const Shapes across(*item_, varying_with(*item_, 0));
    const DenseSet<const BasicBlock *> some_lanes = blocks_of_some_lanes(across, *item_);
    unsigned size = 0;
    Loops loops(*item_);
    for (Instruction *access : column_accesses(across, loops, *item_))
      if (!some_lanes.contains(access->getParent()))
        size = std::max<unsigned>({size, 2, static_cast<unsigned>(access_size(*access))});
    if (size == 0 || size > 8) return false;
    const unsigned width = std::min(2 * register_bytes() / size, usual_lanes);
    const unsigned gangs = std::min(column_registers * register_bytes() / (width * size), most_copies());
    tile_.gangs = gangs;
    return finish(gang_of(jammed(*item_, 0, gangs, width), width), 1, {width * gangs, 1},
                  Twine(gangs) + " gangs walk down their columns together");
  }

  /// As in a filter: each round of a short loop waits for the one before, so the processor has room for more gangs.
  bool hide_latency() {
    const Shapes across(*item_, varying_with(*item_, 0));
    const DenseSet<const BasicBlock *> some_lanes = blocks_of_some_lanes(across, *item_);
    unsigned sums = 0, size = 4;
    for (const Loop *loop : across.schedule().loops().getLoopsInPreorder()) {
      if (!loop->isInnermost()) continue;
      unsigned carried = 0, work = 0;
      for (BasicBlock *block : loop->blocks())
        for (Instruction &step : *block) {
          if (some_lanes.contains(block) || (isa<LoadInst, StoreInst>(step) && is_scattered(across, step)))
            return false;
          if (across[&step].is_strided() || !step.getType()->isFloatingPointTy()) continue;
          size = std::max(size, step.getType()->getScalarSizeInBits() / 8);
          if (isa<PHINode>(step))
            carried += block == loop->getHeader();
          else
            work += isa<CallInst>(step) && !isa<IntrinsicInst>(step) ? 16 : 1;
        }
      if (work <= 6 * carried) sums = std::max(sums, carried);
    }
    if (sums == 0 || sums > 2) return false;
    const unsigned width = 2 * register_bytes() / size, gangs = tile_.gangs = std::min(4 / sums, most_copies());
    return finish(gang_of(jammed(*item_, 0, gangs, width), width), 1, {8 * width * gangs, 1},
                  Twine(gangs) + " gangs share a loop whose rounds wait for each other");
  }

  Request request_;
  bool may_copy_, spares_tests_ = false;
  unsigned indices_;
  Function *item_;
  SmallVector<Function *> scalars_;
  Tile tile_;
};

} // namespace

Tile jam_rows(Function &item, unsigned indices, const Request &request, bool may_copy) {
  return Tiler(item, indices, request, may_copy).make(false);
}

Tile jam_gangs(Function &item, unsigned indices, const Request &request) {
  return Tiler(item, indices, request, false).make(true);
}

} // namespace oclcc::vectorize

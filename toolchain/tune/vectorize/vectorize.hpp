// The vectoriser across indices: a gang runs consecutive values of a kernel's first index, one in each SIMD lane.
#pragma once

#include "format/module.hpp"
#include "link/reductions.hpp"

namespace oclcc::vectorize {

/// NEON has twice as many registers as AVX2, of half the size, so each pair counts as one of those.
enum class Isa { avx2, avx512, neon };

/// How the lanes hold their copies of a private array or of a reduction.
enum class Layout {
  interleaved, ///< element i of every lane, then element i + 1
  blocks,      ///< one lane's whole array, then the next lane's
  shared,      ///< one array, which the lanes add to in turn
};

struct Gang {
  /// bool gang(the item's parameters..., i64 0, i64 count): runs `count` indices, from 1 to `width`. If narrow index
  /// arithmetic would wrap between its lanes, it does nothing and returns false. Null if the kernel stays scalar.
  Function *function = nullptr;
  Isa isa = Isa::avx2;
  unsigned width = 0;
  /// Whether it is worth inlining twice, so that full gangs need no mask.
  bool is_small = false;
  /// Shorter rows are faster in the scalar loop, which gives the same bits.
  unsigned shortest_row = 0;
  SmallVector<Layout> layouts; ///< one for each reduction
  std::string remark;          ///< what was done, or why not
  bool is_slower = false;      ///< whether only its cost spoke against it
  unsigned staged_rows = 0, groups = 0;
  std::string unstaged; ///< why some row is not loaded in blocks
};

struct Request {
  Isa isa = Isa::avx2;
  bool always = false; ///< even if the scalar loop looks faster
  bool row_blocks = true, wide_accesses = true;
  unsigned width = 0; ///< 0 for what suits the code
};

Gang make_gang(Function &item, const format::Kernel &kernel, const Request &request);

constexpr std::uint64_t panel_bytes = 1 << 20;
/// A tile takes only indices from 0 up to this.
constexpr std::uint64_t tile_index_limit = 1 << 30;

/// Gangs that run as one. Its function is called like a gang's, with the tile's first indices.
struct Tile {
  Gang gang;
  unsigned rows = 1;          ///< consecutive values of the second index
  unsigned gangs = 1;         ///< side by side
  bool may_be_narrow = false; ///< whether it takes a count below the width
  bool goes_down = false;     ///< whether a whole strip of tiles should run before the next
  /// The writer fills a panel for one strip, or returns false. The reader then takes the place of `gang` there. After
  /// the item's parameters, both take the panel, of `panel_bytes`, and the first index again.
  Gang panel_writer, panel_reader;
  std::array<std::uint64_t, 2> chunk{}; ///< the box of indices that one thread should run at a time
  std::string remark;

  unsigned columns() const { return gangs * gang.width; }
};

/// Notes that a gang will be inlined into `function`, for finish_gangs.
void mark_caller(Function &function, const Gang &gang);

/// Calls a gang along the rows of a range, in the builder's function.
class GangRunner {
public:
  /// Makes the lanes' accumulators. `arguments` are the item's, with the function's own accumulators among them.
  GangRunner(IRBuilderBase &builder, const Gang &gang, Function &item, ArrayRef<Reduction> reductions,
             ArrayRef<Value *> arguments);

  /// Runs the first index from `begin` up to `end`.
  void run_row(ArrayRef<Value *> arguments, Value *begin, Value *end);
  /// Folds the lanes' accumulators into the function's.
  void finish(ArrayRef<Value *> arguments);

private:
  void run_gang(ArrayRef<Value *> arguments, Value *first, Value *count);

  IRBuilderBase &builder_;
  const Gang &gang_;
  Function &item_;
  ArrayRef<Reduction> reductions_;
  SmallVector<Value *> accumulators_;
};

/// Fits the optimised gangs to the code generator. No pass may run afterwards, since it would undo this.
void finish_gangs(Module &module);

} // namespace oclcc::vectorize

// The kinds of tiling. Each adds those that suit an item, best first, and makes their kernels.
#pragma once

#include "tune/tile/open_loop.hpp"
#include "tune/tile/tile.hpp"

namespace oclcc::tile {

constexpr const char *wide_access_passes = "load-store-vectorizer,dce";

/// GPUs have 48 KiB or more. On a device with less, the kernel runs as it is.
constexpr std::uint64_t most_local_bytes = 36 << 10;

struct Job {
  const Item &item;
  const Survey &survey;
  const tune::Choices &choices;
  std::vector<format::Tiling> &list;
};

/// Work-items with several indices each, and tiles of what neighbours share in local memory.
void add_tiles(const Job &job);
/// Several work-items that load for each index.
void add_row_blocks(const Job &job);
/// Whole structs in each access.
void add_wide_accesses(const Job &job);
/// A small buffer in local memory.
void add_table(const Job &job);

/// How a group covers the first two axes of its tile. Neighbouring work-items lie along the first.
struct Layout {
  std::array<unsigned, 3> axes{0, 1, 2}; ///< the dimension along each
  std::array<unsigned, 2> threads{256, 1}, copies{1, 1};
  /// A work-item's indices along the first axis are neighbours. Otherwise they lie `threads[0]` apart.
  bool is_contiguous = false;
  /// So many of them are neighbours in local memory.
  unsigned run = 1;

  unsigned extent(unsigned axis) const { return threads[axis] * copies[axis]; }
  unsigned group() const { return threads[0] * threads[1]; }
  /// Part::slot for the index that lies `offset` past the origin.
  Value *slot(IRBuilderBase &builder, unsigned axis, Value *offset) const;
};

/// Makes the kernel that runs `item` as the layout says. With `in_step`, work-items beyond the range
/// run it too, as not live.
format::Tiling lay_out(Item &item, const Layout &layout, bool in_step);

/// Settles each branch that the indices and the arguments alone decide, for the side with more loads. Returns a
/// function of the same parameters that says whether an index goes that way.
Function *take_usual_way(Item &item);

/// Lets a whole group compute the address of a load for any of its indices, and for any round of a loop.
class Addresses {
public:
  Addresses(const Item &item, const Survey &survey) : item_(item), survey_(survey) {}

  /// Whether a load is of a number in constant memory, and its address does not depend on the way that an index took.
  bool can_stage(const LoadInst &load, const OpenLoop *loop) const;
  /// Repeats the load for the indices that lie so far past the origin, but within the range.
  Value *load(IRBuilderBase &builder, LoadInst &load, ArrayRef<std::pair<unsigned, Value *>> offsets,
              const OpenLoop *loop = nullptr, Value *round = nullptr) const;

private:
  bool repeats(const Value *value, const OpenLoop *loop) const;

  const Item &item_;
  const Survey &survey_;
};

/// How the indices of a tile share a load in a loop.
enum class Sharing {
  none,
  all,
  along_first,  ///< it varies along the first axis alone
  along_second, ///< and along the second
  window,       ///< each index reads what its neighbour did a round before or after
};
Sharing sharing_of(const Access &access, const Layout &layout);

/// Makes a loop read what its indices share from local memory, `rounds` rounds at a time. Returns the bytes of that.
std::uint64_t stage_loop(Item &item, const Survey &survey, OpenLoop &loop, const Layout &layout, unsigned rounds,
                         unsigned unroll);

/// For a contiguous layout: the stores after a loop of a result for each index, if another work-item may make them.
SmallVector<StoreInst *> results_to_pass(const Survey &survey, const Loop &loop, const Layout &layout);
/// Passes such a result through local memory, so that neighbouring work-items write neighbouring elements. The caller
/// erases the store.
void pass_result(Item &item, const Survey &survey, StoreInst &store, const Layout &layout);

/// Makes a load that runs along the second axis go through a tile in local memory.
void stage_transposed(Item &item, const Survey &survey, LoadInst &load, const Layout &layout);

/// Removes each choice between two integers that an earlier one has made, as where neighbours clamp the same row.
void share_selects(Function &function);
/// Writes each address that is a constant away from an earlier one as just that, and removes each load from constant
/// memory that an earlier one has made.
void share_addresses(Function &function);
/// Gives each access the alignment, up to 16, that follows from its object's and its offset.
void raise_alignments(Function &function);

/// Sets the rule by which a launch tells whether a loop is long enough for a tiling. False if it never is.
bool ask_for_length(format::Tiling &tiling, const Item &item, const OpenLoop &loop, std::uint64_t least);

} // namespace oclcc::tile

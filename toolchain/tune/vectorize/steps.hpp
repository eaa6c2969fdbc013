// The steps of make_gang, in order, and those of make_plan.
#pragma once

#include "tune/vectorize/shapes.hpp"
#include "tune/vectorize/vectorize.hpp"

namespace oclcc::vectorize {

/// Thrown by a step that leaves the kernel scalar. The text continues "... is not vectorised: ".
struct Refusal {
  std::string reason;
};

class Groups;
class Loops;

struct Machine {
  Isa isa;
  unsigned width;

  unsigned register_bits() const { return isa == Isa::avx512 ? 512 : 256; }
  /// Whether loads, stores and gathers of a type can take a mask.
  bool masks(Type *type) const { return isa == Isa::avx512 || (isa == Isa::avx2 && is_word(type)); }
  static bool is_word(Type *type) {
    return type->isPointerTy() || type->isFloatTy() || type->isDoubleTy() || type->isIntegerTy(32) ||
           type->isIntegerTy(64);
  }
  static bool is_bytes(Type *type) { return is_word(type) || type->isIntegerTy(8) || type->isIntegerTy(16); }
};

/// A scalar copy of `item` with the gang's signature.
Function *copy_item(Function &item);

/// Inlines helpers. Afterwards there is one return, every branch has two ways at most, and every loop is natural.
/// With `simplify`, it optimises the code even if there was nothing to inline.
void flatten(Function &body, bool simplify = false);
void run_function_passes(Function &body, StringRef pipeline);
/// Gives each loop a preheader, one latch, and phis for the values that leave it.
void close_loops(Function &body);

/// Refuses code whose meaning would change if indices took turns, and types that have no vectors.
void refuse_obstacles(Function &body);

/// Extends the operands of `int` index arithmetic instead of its result, which makes the stride exact.
void widen_index_arithmetic(const Shapes &shapes, Function &body);

/// `wanted`, unless that is 0.
unsigned choose_width(const Shapes &shapes, Function &body, Isa isa, std::uint64_t private_bytes, unsigned wanted);

/// Makes the loops in which each lane walks its own row load and store in blocks. Returns the number of such rows.
/// `given` has the indices and the private memory. `why` receives the reason if a row is left out.
unsigned run_rows_in_blocks(Function &body, const DenseMap<const Value *, Shape> &given, unsigned &width,
                            unsigned most_rows, std::string &why);
bool is_block_move(const Instruction &instruction);

/// The accesses that are consecutive across the lanes, and far apart from round to round.
SmallVector<Instruction *> column_accesses(const Shapes &shapes, Loops &loops, Function &body);
void prefetch_columns(Function &body, const DenseMap<const Value *, Shape> &given);
void emit_prefetch(IRBuilderBase &builder, Value *address);

/// Turns `bins[varying] += value` into updates that lanes make in turn, if nothing else uses the array.
bool share_updates(const Shapes &shapes, Argument &array);
bool is_shared_update(const Instruction &instruction);

/// Makes the accesses through `memory`, which the caller enlarges `width` times, reach the copy of `lane`.
/// A `unit` other than 0 is the only element size that may be interleaved.
Layout give_each_lane_a_copy(Value &memory, std::uint64_t size, std::uint64_t unit, Value &lane, unsigned width);

/// The same for a reduction. One struct is interleaved piece by piece.
Layout give_each_lane_a_copy(Value &memory, const Reduction &reduction, Value &lane, unsigned width);

/// Whether an access is to interleaved copies, where the elements of idle lanes can be read and written back.
bool is_interleaved(const Instruction &access);
void mark_interleaved(Instruction &access);
/// Gives an access a place in scratch memory, where the elements of idle lanes mean nothing. It then needs no mask.
void redirect_to_whole(Instruction &access, Value *place);
bool is_whole(const Instruction &access);

/// About how often a block runs for one index.
double frequency(const Shapes &shapes, const BasicBlock &block);

/// The scalar loop's time over the gang's, as estimated.
double estimate_gain(const Shapes &shapes, const Groups &groups, Function &body, const Machine &machine);

/// Replaces the scalar code by code for all lanes. `count` says how many of them run.
void widen(const Shapes &shapes, const Groups &groups, Function &body, Value &count, const Machine &machine);

/// Combines the lanes of a vector in halves.
Value *fold_lanes(IRBuilderBase &builder, Value *lanes, function_ref<Value *(Value *, Value *)> combine);

// ---- Before a gang is made, on the scalar code ----

void unroll_short_loops(Function &item);

/// Where two loops make the same calls of libm, the first leaves the results in the row that the second will overwrite.
/// Returns the number of such calls.
unsigned reuse_calls(Function &item);

/// Replaces the loops along rows whose rounds may take any order by calls of vector code. Returns their number.
/// `why` receives the reason if such a loop stays.
unsigned give_rows_lanes(Function &item, Request request, std::string &why);
/// Whether a function is such code.
bool is_inner_loop(const Function &function);

/// A tile of several rows, or of several gangs in one row, if that pays. `may_copy` allows a panel.
Tile jam_rows(Function &item, unsigned indices, const Request &request, bool may_copy);
Tile jam_gangs(Function &item, unsigned indices, const Request &request);

/// Makes the gang return false unless a condition holds in all lanes. The gang must have had no effect by then.
void emit_requirement(IRBuilderBase &builder, Value *condition);
bool is_requirement(const Instruction &instruction);
/// Turn into requirements the branches around the bulk of the code, and the tests for the edges of an array.
void assume_guards(Function &item, unsigned indices);
void assume_inside_edges(Function &item, unsigned indices);

/// The blocks that some lanes may run without the others.
DenseSet<const BasicBlock *> blocks_of_some_lanes(const Shapes &shapes, Function &item);
/// The scalar code for Tile::panel_writer and Tile::panel_reader.
std::pair<Function *, Function *> split_off_panel(Function &item, ArrayRef<LoadInst *> loads, unsigned width);

} // namespace oclcc::vectorize

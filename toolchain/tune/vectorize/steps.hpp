// The steps of make_gang, in order.
#pragma once

#include "tune/vectorize/shapes.hpp"
#include "tune/vectorize/vectorize.hpp"

namespace oclcc::vectorize {

/// Thrown by a step that leaves the kernel scalar. The text continues "... is not vectorised: ".
struct Refusal {
  std::string reason;
};

struct Machine {
  Isa isa;
  unsigned width;

  unsigned register_bits() const { return isa == Isa::avx512 ? 512 : 256; }
  /// Whether loads, stores and gathers of a type can take a mask.
  bool masks(Type *type) const { return isa == Isa::avx512 || is_word(type); }
  static bool is_word(Type *type) {
    return type->isPointerTy() || type->isFloatTy() || type->isDoubleTy() || type->isIntegerTy(32) ||
           type->isIntegerTy(64);
  }
};

/// A scalar copy of `item` with the gang's signature.
Function *copy_item(Function &item);

/// Inlines helpers. Afterwards there is one return, every branch has two ways at most, and every loop is natural.
void flatten(Function &body);

/// Refuses code whose meaning would change if indices took turns, and types that have no vectors.
void refuse_obstacles(Function &body);

/// Extends the operands of `int` index arithmetic instead of its result, which makes the stride exact.
void widen_index_arithmetic(const Shapes &shapes, Function &body);

unsigned choose_width(const Shapes &shapes, Function &body, Isa isa, std::uint64_t private_bytes);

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

/// The scalar loop's time over the gang's, as estimated.
double estimate_gain(const Shapes &shapes, Function &body, const Machine &machine);

/// Replaces the scalar code by code for all lanes. `count` says how many of them run.
void widen(const Shapes &shapes, Function &body, Value &count, const Machine &machine);

/// Notes that a gang will be inlined into `function`, for finish_gangs.
void mark_caller(Function &function, const Gang &gang);

} // namespace oclcc::vectorize

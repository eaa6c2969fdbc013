// The code of one index, in the form that each tiling starts from, and the kernel that goes around it.
#pragma once

#include "format/module.hpp"
#include "tune/passes.hpp"

namespace oclcc::tile {

/// Thrown by a step that does not suit the kernel. The text continues "... is not tiled: ".
struct Refusal {
  std::string reason;
};

/// An item takes the launch kernel's parameters, and then these for each dimension.
enum class Part : unsigned {
  index,  ///< 64 bits, within the range
  slot,   ///< where the index's share of a tile lies in local memory
  live,   ///< false if the work-item only keeps in step with its group, repeating another's index
  origin, ///< the group's first index
  last,   ///< the last index of the range
  count
};

/// Owns a function, which a copy clones.
class Item {
public:
  /// `launch` must outlive it.
  Item(Function &launch, const format::Kernel &kernel);
  Item(const Item &other);
  Item &operator=(const Item &) = delete;
  ~Item() { function_->eraseFromParent(); }

  Function &function() const { return *function_; }
  Module &module() const { return *launch_.getParent(); }
  Function &launch() const { return launch_; }
  unsigned indices() const { return indices_; }
  /// The position of the range's first bound. The user's parameters come before it.
  unsigned first_bound() const { return first_bound_; }
  unsigned position(unsigned dimension, Part part) const {
    return launch_.arg_size() + dimension * static_cast<unsigned>(Part::count) + static_cast<unsigned>(part);
  }
  Argument *part(unsigned dimension, Part part) const { return function_->getArg(position(dimension, part)); }
  /// Null, or a value in terms of the launch's parameters below which the kernel's own test keeps an index.
  Value *limit(unsigned dimension) const { return limits_[dimension]; }
  /// The values of its last parameters, in the same terms.
  ArrayRef<Value *> members() const { return members_; }
  /// Says that work-items touch each other's elements of a buffer, with a barrier between. `restrict` would let a
  /// compiler move their accesses across that.
  void share(const Value *buffer);

private:
  Value *hold(Value *value);
  void take_members(const format::Kernel &kernel);
  void take_over_guards();
  bool take_over(Value *condition, bool holds, SmallVectorImpl<Value *> &shared);

  Function &launch_;
  unsigned indices_, first_bound_;
  Function *function_;
  /// These point into functions that only hold them.
  SmallVector<Value *> members_;
  std::array<Value *, 3> limits_{};
};

/// Whether a value is plain arithmetic on the first `count` parameters.
bool comes_from_parameters(const Value *value, unsigned count);

/// Runs passes on one function.
void tidy(Function &function, const Twine &passes);
/// Inlines every call of a function that has no other use, and erases it.
void dissolve(Function &function);

using Rebuilt = DenseMap<Value *, Value *>;
/// Computes a value again at the builder, from what `known` has and what `leaf` gives. That returns null for an
/// instruction that is to be repeated.
Value *rebuild(IRBuilderBase &builder, Value *value, Rebuilt &known, function_ref<Value *(Value *)> leaf);

/// Emits `for (i = 0; i < count; ++i) body(i);` with `times` rounds in each but for the last few.
void emit_unrolled(IRBuilderBase &builder, Value *count, unsigned times, function_ref<void(Value *)> body);
/// Emits a loop that no compiler is to unroll.
void emit_rolled(IRBuilderBase &builder, Value *begin, Value *end, unsigned step, function_ref<void(Value *)> body);

/// The flat address of new local memory, aligned to 16.
Value *make_local(Module &module, std::uint64_t bytes, const Twine &name);
/// The work-item's number in its group, in 32 bits.
Value *thread_number(IRBuilderBase &builder);
/// It orders the group's accesses to local memory, and if asked also those to buffers.
inline void emit_barrier(IRBuilderBase &builder, bool orders_buffers = false) {
  call_builtin(builder, orders_buffers ? "global_barrier" : "barrier", builder.getVoidTy());
}

/// The kernel of one tiling. Its groups have one dimension, and their numbers count tiles along `tiling.axes`.
class Frame : public IRBuilder<> {
public:
  /// Fills in the symbol. The builder is left where a group has at least one index.
  Frame(const Item &item, format::Tiling &tiling);

  Function &kernel() const { return *kernel_; }
  /// In 32 bits.
  Value *origin(unsigned dimension) const { return origins_[dimension]; }
  Value *last(unsigned dimension) const { return lasts_[dimension]; }
  /// The item's arguments for the group's first index.
  SmallVector<Value *> arguments();

private:
  Value *compute(Value *held);

  const Item &item_;
  Rebuilt computed_;
  Function *kernel_;
  std::array<Value *, 3> origins_{}, lasts_{};
};

} // namespace oclcc::tile

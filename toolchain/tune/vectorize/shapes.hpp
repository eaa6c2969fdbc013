// How each value differs between the lanes of a gang, and where the lanes part and meet.
#pragma once

#include "tune/schedule.hpp"

namespace oclcc::vectorize {

/// Only a search takes more than `usual_lanes`.
constexpr unsigned usual_lanes = 32, most_lanes = 64;

struct Shape {
  enum Kind {
    unknown,
    strided, ///< every running lane holds base + lane * stride, in wrapping arithmetic
    likely,  ///< as a rule it does, but not at a boundary, say
    varying,
  };
  Kind kind = unknown;
  std::int64_t stride = 0;

  bool is_strided() const { return kind == strided; }
  bool is_uniform() const { return kind == strided && stride == 0; }
  bool operator==(const Shape &other) const { return kind == other.kind && stride == other.stride; }
};

inline bool is_counting(Shape shape) { return shape == Shape{Shape::strided, 1}; }

class Shapes {
public:
  /// Arguments and allocas that `given` leaves out are uniform. The result is exact only in LCSSA form.
  Shapes(Function &function, DenseMap<const Value *, Shape> given);

  Shape operator[](const Value *value) const;
  const Schedule &schedule() const { return schedule_; }

  /// Whether lanes may leave a block by different edges.
  bool parts(const BasicBlock *block) const { return parting_.contains(block); }
  /// Whether lanes may leave a loop at different times.
  bool parts(const Loop *loop) const { return parting_loops_.contains(loop); }

  /// Whether an instruction keeps its operand's stride only if nothing wraps between the first lane and the last.
  /// If it counts as strided, it can be computed before the gang has had any effect, and the gang must check it there.
  bool may_wrap(const Instruction &instruction) const;

private:
  Shape compute(Instruction &instruction) const;
  Shape of_phi(PHINode &phi) const;
  Shape of_address(GetElementPtrInst &address) const;
  Shape of_arithmetic(Instruction &instruction) const;
  Shape of_extension(Instruction &instruction, unsigned bits, unsigned low_bits, unsigned shift) const;
  void note_parting(BasicBlock *branch);
  void find_early_values();

  Schedule schedule_;
  DenseMap<const Value *, Shape> shapes_;
  DenseSet<const BasicBlock *> parting_, joins_;
  DenseSet<const Loop *> parting_loops_;
  DenseSet<const Value *> early_;
};

/// What is given for an item whose lanes run along one of its indices.
DenseMap<const Value *, Shape> varying_with(Function &item, unsigned index);

/// Whether the lanes' elements of a load or store are neither the same nor next to each other.
bool is_scattered(const Shapes &shapes, const Instruction &access);
/// Whether they are so close that two vector loads and a shuffle get them.
bool is_shuffled(const Shapes &shapes, const Instruction &access);

} // namespace oclcc::vectorize

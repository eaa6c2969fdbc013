// The arithmetic of OCL_SUM, OCL_MIN and OCL_MAX, which every image shares.
#pragma once

#include "format/signature.hpp"
#include "support/llvm.hpp"

namespace oclcc {

struct Reduction {
  unsigned position; ///< among the kernel's parameters
  format::Role role;
  format::Type scalar;  ///< for a complex sum, one half
  std::uint64_t count;  ///< of scalars
  std::uint64_t offset; ///< in one set of partial results
  format::Nans nans;
  bool is_truth;

  Type *type(const Module &module) const;
  Constant *identity(const Module &module) const;
  Value *combine(IRBuilderBase &builder, Value *a, Value *b) const;
  /// The address of one scalar in an array of them.
  Value *element(IRBuilderBase &builder, Value *array, Value *index) const;
  /// A private array, filled with the identity.
  Value *start(IRBuilderBase &builder) const;
  /// target[i] = combine(target[i], source[i]) for each scalar.
  void merge(IRBuilderBase &builder, Value *target, Value *source) const;
  std::uint64_t size() const { return count * scalar.size; }
};

std::vector<Reduction> reductions_of(const std::vector<format::Parameter> &parameters);

/// The bytes of one set of partial results.
std::uint64_t partial_size(ArrayRef<Reduction> reductions);

} // namespace oclcc

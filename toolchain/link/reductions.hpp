// The arithmetic of reductions, which every image shares.
#pragma once

#include "format/signature.hpp"
#include "support/llvm.hpp"

namespace oclcc {

/// With Parameter::thunks, the names of a custom reduction's `void start(T *)` and `void combine(T *into, const T *)`.
constexpr const char *start_thunk = "__oclkit_thunk_start.", *combine_thunk = "__oclkit_thunk_combine.";

inline std::string thunks_name(StringRef kernel, size_t position) { return (kernel + "." + Twine(position)).str(); }

/// Some bytes of a type, which one load can take.
struct Piece {
  std::uint64_t offset;
  Type *type;
};

/// Divides all of a type's bytes along its numbers and pointers.
SmallVector<Piece> pieces_of(LLVMContext &context, const format::Type &type);

struct Reduction {
  Reduction(const format::Parameter &parameter, unsigned position);

  unsigned position; ///< among the kernel's parameters
  format::Role role;
  format::Type scalar;       ///< what is combined at a time: an element, or for a complex sum one half of it
  std::uint64_t per_element; ///< scalars
  std::uint64_t count;       ///< of scalars; 0 if only the launch knows
  std::uint64_t offset = 0;  ///< in one set of partial results
  format::Nans nans;
  bool is_truth;
  std::string thunks;

  /// Whether a scalar is one number, and its operation ours. Only then do the next three functions apply.
  bool is_simple() const { return role != format::Role::custom && scalar.kind != format::TypeKind::complex; }
  Type *type(const Module &module) const;
  Constant *identity(const Module &module) const;
  Value *combine(IRBuilderBase &builder, Value *a, Value *b) const;

  /// The address of one scalar in an array of them.
  Value *element(IRBuilderBase &builder, Value *array, Value *index) const;
  /// Private memory for some scalars.
  Value *allocate(IRBuilderBase &builder, std::uint64_t scalars, const Twine &name) const;
  // These three take the addresses of single scalars.
  void start_one(IRBuilderBase &builder, Value *target) const;
  void copy_one(IRBuilderBase &builder, Value *target, Value *source) const;
  void merge_one(IRBuilderBase &builder, Value *target, Value *source) const;

  /// A private array, filled with the identity.
  Value *start(IRBuilderBase &builder) const;
  /// target[i] = combine(target[i], source[i]) for each scalar.
  void merge(IRBuilderBase &builder, Value *target, Value *source) const;
  std::uint64_t size() const { return count * scalar.size; }
};

/// Those that are not large, and so make up a set of partial results.
std::vector<Reduction> reductions_of(const std::vector<format::Parameter> &parameters);
std::vector<Reduction> large_reductions_of(const std::vector<format::Parameter> &parameters);

/// The bytes of one set of partial results.
std::uint64_t partial_size(ArrayRef<Reduction> reductions);

/// The thunks of a kernel's custom reductions, as far as the module has them.
SmallVector<Function *> reduction_thunks(const Module &module, ArrayRef<format::Parameter> parameters);

/// The number of elements in a reduction, given the arguments of the item.
Value *emit_element_count(IRBuilderBase &builder, Function &item, ArrayRef<format::Parameter> parameters,
                          unsigned position);

} // namespace oclcc

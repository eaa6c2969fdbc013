// How a Fortran region receives a variable from the host. format/fortran_offload.hpp has the words that it takes.
#pragma once

#include "support/ir.hpp"

namespace oclcc::directives {

struct Capture {
  enum Form : std::uint8_t { value, address, descriptor };
  enum Attribute : std::uint8_t { plain, pointer, allocatable };

  std::string name;
  Form form = address;
  std::int64_t size = 0; ///< of an element; 0 if only the host knows
  unsigned rank = 0;
  int type_code = 0;
  Attribute attribute = plain;
  bool is_optional = false, is_contiguous = true;

  SmallVector<Type *> parameter_types(LLVMContext &context) const;
  /// Names the parameters that start at `next`, and passes them.
  SmallVector<Value *> take_words(Argument *&next) const;
  bool is_character() const { return type_code == 40 || type_code == 44; }
  /// The address of the variable, or of its descriptor.
  Value *receive(IRBuilderBase &builder, ArrayRef<Value *> words) const;
  /// The address of 64-bit numbers: whether it is there, and then the two bounds of each dimension.
  Value *receive_bounds(IRBuilderBase &builder, ArrayRef<Value *> words) const;
};

/// A call of this gives its first operand, which most launches have as the second.
constexpr const char *usually_call = "__oclkit_region_usually";

/// A variable of a module, or a common block, that a procedure for the device uses.
struct HostVariable {
  std::string symbol;
  std::string getter; ///< the host's procedure that passes it, given a format::offload::Use
  Capture capture;

  void store_in(Module &module) const;
  static std::vector<HostVariable> of(const Module &module);
};

} // namespace oclcc::directives

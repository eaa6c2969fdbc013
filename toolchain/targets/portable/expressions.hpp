// One instruction as one OpenCL C expression.
#pragma once

#include "targets/portable/spelling.hpp"

namespace oclcc::portable {

/// The helper behind llvm.fmuladd. Only it is compiled with contraction on.
std::string multiply_add_name(const Type *type);

class Expressions {
public:
  /// `ordered` says that the program has fences.
  Expressions(Spelling &spelling, bool ordered) : spelling_(spelling), ordered_(ordered) {}

  /// A constant, or the variable that holds a value.
  std::string operand(const Value *value);

  /// For all but terminators, phis, allocas, insertions and compare-and-swap, which take statements.
  std::string expression(const Instruction &instruction);

  /// The call of atomic_<operation> on an instruction's address, with its other operands.
  std::string atomic(const Instruction &instruction, StringRef operation, bool is_signed = false);

private:
  std::string as_signed(const Value *value);
  std::string as_promoted(const Value *value);
  std::string binary(const BinaryOperator &operation);
  std::string comparison(const CmpInst &comparison);
  std::string conversion(const CastInst &cast);
  std::string address(const GetElementPtrInst &address);
  std::string memory(const Value *pointer, Type *type, bool is_volatile);
  std::string atomic_word(const Value *pointer, Type *type, bool is_volatile);
  std::string store(const StoreInst &store);
  std::string load(const LoadInst &load);
  std::string update(const AtomicRMWInst &update);
  std::string call(const CallInst &call);
  std::string builtin(const CallInst &call, StringRef name);
  std::string arguments(User::const_op_range operands, bool cast = false);

  Spelling &spelling_;
  bool ordered_;
  DenseMap<const Value *, std::string> variables_;
};

} // namespace oclcc::portable

// How names, types and constants of lowered IR are written in OpenCL C.
#pragma once

#include "lower/passes.hpp"

namespace oclcc::portable {

/// IR that the passes should have removed. It costs the portable image, and nothing else.
struct Unprintable : std::runtime_error {
  using std::runtime_error::runtime_error;
};
[[noreturn]] void unprintable(const Value &value);

/// Hands out identifiers, each once.
class Names {
public:
  std::string take(const Twine &wish);

private:
  StringMap<unsigned> uses_;
};

/// Every integer is unsigned, in the smallest type that holds it, with its spare bits zero. A pointer is to bytes, and
/// a flat one is a ulong. What OpenCL C has no type for is a struct, declared on first use.
class Spelling {
public:
  std::string type(Type *type);
  /// A type that may alias any other, to load and store through.
  std::string memory_type(Type *type);
  /// A struct of so many bytes, for a kernel's parameter.
  std::string bytes_type(std::uint64_t size, Align align);
  std::string constant(const Constant &constant);
  /// Prefixed, since drivers treat names such as `sqrt` specially, and wrappers have names of their own.
  const std::string &global(const GlobalValue &value);
  /// `.m0.e[2]`
  static std::string member_path(Type *aggregate, ArrayRef<unsigned> indices);

  /// The declarations of the types so far.
  const std::string &declarations() const { return declarations_; }

private:
  std::string declare(const std::string &name, const std::string &definition);
  std::string initializer(const Constant &constant);

  Names names_;
  DenseMap<const GlobalValue *, std::string> globals_;
  DenseMap<Type *, std::string> structs_;
  StringSet<> declared_;
  std::string declarations_;
};

const char *space_keyword(unsigned space);

/// "int" for 17 to 32 bits.
const char *signed_type(unsigned bits);

} // namespace oclcc::portable

// What flang knows of a file's names, read from its -fdebug-dump-symbols. Debug information lacks most of it.
#pragma once

#include "format/unit.hpp"
#include "support/llvm.hpp"

#include <list>

namespace oclcc::fortran {

/// One line of the dump: `name, ATTRIBUTE... (flags) size=8 offset=0: details`.
struct Symbol {
  StringRef name, head, details;

  bool has(StringRef attribute) const;
  bool is_object() const { return details.starts_with("ObjectEntity"); }
  /// The word after a label such as "type: " in the details; empty if there is none.
  StringRef field(StringRef label) const;
  /// The number after a label such as "size=".
  std::uint64_t number(StringRef label) const;
};

struct Scope {
  StringRef kind; ///< "Module", "Subprogram", "DerivedType", "MainProgram", ...
  Symbol heading;
  const Scope *parent = nullptr;
  std::vector<Symbol> symbols, common_blocks;
  std::list<Scope> children;
  mutable std::optional<format::Type> described; ///< a derived type, once element_type has met it

  StringRef name() const { return heading.name; }
  const Symbol *find(StringRef name) const;
  const Scope *child(StringRef kind, StringRef name) const;
  /// The scope's name as its parent declares it; null if a generic name hides it.
  const Symbol *declaration() const { return parent ? parent->find(name()) : nullptr; }
  /// Whether it is, or is inside, a module that was read from a .mod file.
  bool is_foreign() const;
  /// This scope, then all that are inside it, but for the compiler's own modules.
  std::vector<const Scope *> all() const;
};

/// The result refers to the text.
std::unique_ptr<Scope> read_symbols(StringRef dump);

/// Splits at the separators that are outside parentheses.
SmallVector<StringRef> split_outside(StringRef text, char separator);

/// The names of a procedure's dummy arguments.
SmallVector<StringRef> dummies_of(const Scope &procedure);

/// What flang calls a procedure or a variable in the IR.
std::string linker_name(const Scope &procedure);
std::string linker_name(const Scope &module, const Symbol &variable);

// From types.cc:

/// One element of an object. What holds an address, or has no fixed layout, has the kind `pointer`.
format::Type element_type(const Scope &scope, const Symbol &object);
/// With its constant dimensions.
format::Type whole_type(const Scope &scope, const Symbol &object);
format::Type common_block_type(const Scope &scope, const Symbol &block);

/// "real(8)" or "type(particle)", and then "(:,:)" for a matrix.
std::string spelling_of(const Symbol &object);

/// Slowest first. Nothing if a bound is open, or depends on more than the integers named in `parameters`.
std::optional<std::vector<format::Extent>> extents_of(const Symbol &object, ArrayRef<StringRef> parameters = {});

} // namespace oclcc::fortran

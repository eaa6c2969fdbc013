// A function or variable of C++ has two names: the linker's, and the one that the user wrote.
#pragma once

#include "link/link.hpp"

namespace oclcc {

template <class Symbol> std::string written_name(const Symbol &symbol) {
  return symbol.source_name.empty() ? as_written(symbol.name) : symbol.source_name;
}

/// Whether --entry or --export means it. A template's name means all its instances.
template <class Symbol> bool is_called(const Symbol &symbol, StringRef name) {
  return symbol.name == name || symbol.source_name == name ||
         (StringRef(symbol.source_name).starts_with((name + "<").str()) && symbol.source_name.back() == '>');
}

/// Puts the linker's names into --entry and --export.
void use_linker_names(ArrayRef<Input> inputs, Options &options);

/// The name by which the host launches a kernel. That of an overloaded one ends with its parameters' types.
std::string kernel_name(const Link &link, const format::Function &kernel);

} // namespace oclcc

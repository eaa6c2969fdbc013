#include "link/names.hpp"

namespace oclcc {
namespace {

/// The name itself if no input has it.
template <class Symbol>
std::set<std::string> symbols_called(ArrayRef<Input> inputs, std::vector<Symbol> format::Unit::*table,
                                     const std::string &name) {
  std::set<std::string> found;
  for (const Input &input : inputs)
    for (const Object &object : input.objects)
      for (const Symbol &symbol : object.unit.*table)
        if (symbol.linkage != format::Linkage::system && is_called(symbol, name)) found.insert(symbol.name);
  return found.empty() ? std::set{name} : found;
}

} // namespace

void use_linker_names(ArrayRef<Input> inputs, Options &options) {
  for (const EntryOption &entry : std::exchange(options.entries, {}))
    for (const std::string &symbol : symbols_called(inputs, &format::Unit::functions, entry.name))
      options.entries.push_back({symbol, entry.indices});
  for (const std::string &name : std::exchange(options.exports, {}))
    append_range(options.exports, symbols_called(inputs, &format::Unit::variables, name));
}

std::string kernel_name(const Link &link, const format::Function &kernel) {
  if (kernel.source_name.empty()) return kernel.name;
  const auto is_namesake = [&](const Defined<format::Function> &other) {
    return (other.symbol->source_name.empty() ? other.symbol->name : other.symbol->source_name) == kernel.source_name;
  };
  if (count_if(link.kernels, is_namesake) <= 1) return kernel.source_name;
  return kernel.source_name + "(" +
         llvm::join(map_range(kernel.parameters, std::mem_fn(&format::Parameter::spelling)), ", ") + ")";
}

} // namespace oclcc

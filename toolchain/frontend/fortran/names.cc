// Between flang's linker names and the names that users write.
#include "frontend/directives/directives.hpp"
#include "frontend/fortran/fortran.hpp"

namespace oclcc::fortran {
namespace {

using format::Linkage;

bool is_fortran(const Object *object) { return object && object->unit.language == format::Language::fortran; }

/// `_QMphysicsEdx` is dx of the module physics, and `solve_` is solve.
std::pair<StringRef, StringRef> demangle(StringRef name) {
  const auto is_letter = [](char c) { return !isUpper(c); };
  if (!name.consume_front("_QM")) return {name.drop_back(name.ends_with("_")), ""};
  return {name.substr(name.find_last_of("CEP") + 1), name.take_while(is_letter)};
}

/// A C symbol of exactly that name comes first.
template <class Symbol>
void expose(std::vector<Input> &inputs, std::vector<Symbol> format::Unit::*list, std::string &name) {
  SmallVector<Symbol *> matches;
  for (Input &input : inputs)
    for (Object &object : input.objects)
      for (Symbol &symbol : object.unit.*list) {
        if (!is_fortran(&object) && symbol.name == name && symbol.linkage == Linkage::strong) return;
        if (is_fortran(&object) && symbol.name == StringRef(name).lower()) matches.push_back(&symbol);
      }
  if (!matches.empty()) name = matches[0]->name;
  // With bind(C), the linker name may be the plain name too. The plain symbol comes first, and must be the only one.
  for (Symbol *symbol : matches)
    if (symbol->linkage == Linkage::internal)
      symbol->linkage = StringRef(symbol->spelling).ends_with("_") ? Linkage::weak : Linkage::strong;
    else if (symbol != matches[0] && symbol->location.text() == matches[0]->location.text())
      symbol->linkage = Linkage::internal;
}

} // namespace

void expose_names(std::vector<Input> &inputs, Options &options) {
  for (EntryOption &entry : options.entries) expose(inputs, &format::Unit::functions, entry.name);
  for (std::string &name : options.exports) expose(inputs, &format::Unit::variables, name);
}

std::string undefined_problem(const Link &link, const GlobalValue &value) {
  const StringRef name = value.getName();
  if (const auto [function, object] = link.functions.lookup(name); is_fortran(object) && !function->thunk.empty())
    return "C cannot call the Fortran kernel " + in_quotes(name) + " (" + function->location.text() +
           "); give it bind(C)";
  const bool from_fortran = any_of(link.objects, [&](const Object &object) {
    return is_fortran(&object) && any_of(object.unit.functions, [&](const auto &f) { return f.name == name; });
  });
  if (link.functions.count(name) || link.variables.count(name) ||
      !(name.starts_with("_QM") || (from_fortran && name.ends_with("_"))))
    return "";
  if (std::string problem = directives::undefined_problem(name); !problem.empty()) return problem;
  const auto [plain, module] = demangle(name);
  return (isa<Function>(value) ? "undefined procedure " : "undefined variable ") + in_quotes(plain) +
         (module.empty() ? "; add its source" : "; add the source of the module " + in_quotes(module)) +
         " to the kernel files";
}

std::string unset_problem(const Link &link, StringRef name) {
  if (!is_fortran(link.variables.lookup(name).object)) return "";
  if (name == "__BLNK__")
    return "kernels read the blank common block and none sets it. The device has its own copy, which the host's "
           "assignments do not change: give the block a name, and export it";
  const auto [plain, module] = demangle(name);
  const bool common = module.empty() && name.ends_with("_");
  return (Twine("kernels read ") + (common ? "the common block " : "") + in_quotes(plain) +
          " and none sets it. The device has its own copy, which the host's assignments do not change: add '!$ocl "
          "export(" +
          plain + ")' and call set_" + plain + (common ? "" : ", or make it a parameter"))
      .str();
}

} // namespace oclcc::fortran

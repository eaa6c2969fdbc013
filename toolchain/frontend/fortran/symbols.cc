#include "frontend/fortran/symbols.hpp"

namespace oclcc::fortran {

SmallVector<StringRef> split_outside(StringRef text, char separator) {
  SmallVector<StringRef> parts;
  size_t start = 0;
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    depth += (text[i] == '(') - (text[i] == ')');
    if (depth != 0 || text[i] != separator) continue;
    parts.push_back(text.slice(start, i));
    start = i + 1;
  }
  if (!text.empty()) parts.push_back(text.substr(start));
  return parts;
}

bool Symbol::has(StringRef attribute) const {
  return any_of(split(head, ' '), [&](StringRef word) { return word.rtrim(',') == attribute; });
}

StringRef Symbol::field(StringRef label) const {
  const StringRef rest = details.split(" init:").first.split(label).second;
  return rest.empty() ? rest : split_outside(rest, ' ').front();
}

std::uint64_t Symbol::number(StringRef label) const {
  std::uint64_t value = 0;
  StringRef digits = (head.contains(label) ? head : details).split(label).second;
  return digits.consumeInteger(10, value) ? 0 : value;
}

const Symbol *Scope::find(StringRef name) const {
  const auto found = find_if(symbols, [&](const Symbol &symbol) { return symbol.name == name; });
  return found == symbols.end() ? nullptr : &*found;
}

const Scope *Scope::child(StringRef kind, StringRef name) const {
  const auto found = find_if(children, [&](const Scope &scope) { return scope.kind == kind && scope.name() == name; });
  return found == children.end() ? nullptr : &*found;
}

bool Scope::is_foreign() const {
  const Symbol *symbol = declaration();
  return parent && ((symbol && symbol->head.contains("ModFile")) || parent->is_foreign());
}

std::vector<const Scope *> Scope::all() const {
  std::vector<const Scope *> scopes{this};
  for (const Scope &scope : children)
    if (scope.kind != "IntrinsicModules") append_range(scopes, scope.all());
  return scopes;
}

std::unique_ptr<Scope> read_symbols(StringRef dump) {
  auto global = std::make_unique<Scope>();
  global->kind = "Global";
  SmallVector<Scope *> open{global.get()};
  for (const StringRef line : split(dump, '\n')) {
    const StringRef text = line.ltrim(' ');
    const size_t depth = (line.size() - text.size()) / 2;
    if (depth == 0 || depth > open.size() || text.starts_with(".")) continue;
    open.resize(depth);
    const auto [head, details] = text.split(": ");
    if (StringRef kind = head; kind.consume_back(" scope") && !kind.contains(' ')) {
      Scope &scope = open.back()->children.emplace_back();
      scope.kind = kind;
      scope.heading = {details.split(' ').first, details, ""};
      scope.parent = open.back();
      open.push_back(&scope);
      continue;
    }
    const size_t end = head.find_first_of(", ");
    (details.starts_with("CommonBlockDetails") ? open.back()->common_blocks : open.back()->symbols)
        .push_back({head.substr(0, end), head.substr(end), details});
  }
  return global;
}

SmallVector<StringRef> dummies_of(const Scope &procedure) {
  SmallVector<StringRef> names;
  const Symbol *symbol = procedure.declaration();
  if (!symbol) return names;
  for (StringRef word : split_outside(symbol->details, ' '))
    if (word.consume_front("(") && word.consume_back(")"))
      for (const StringRef dummy : split_outside(word, ',')) names.push_back(dummy.substr(dummy.rfind(' ') + 1));
  return names;
}

namespace {

std::string module_prefix(const Scope &module) {
  return (module.parent->kind == "Module" ? module_prefix(*module.parent) + "S" : "_QM") + module.name().str();
}

} // namespace

std::string linker_name(const Scope &procedure) {
  const Symbol *symbol = procedure.declaration();
  if (symbol && !symbol->field("bindName:").empty()) return symbol->field("bindName:").str();
  if (procedure.parent->kind != "Module" || (symbol && symbol->has("EXTERNAL"))) return procedure.name().str() + "_";
  // A separate module procedure is named after the module that has its interface.
  const Scope *module = procedure.parent;
  while (symbol && symbol->has("MODULE") && module->parent->kind == "Module") module = module->parent;
  return module_prefix(*module) + "P" + procedure.name().str();
}

std::string linker_name(const Scope &module, const Symbol &variable) {
  if (!variable.field("bindName:").empty()) return variable.field("bindName:").str();
  if (variable.details.starts_with("CommonBlockDetails")) return variable.name.str() + "_";
  return module_prefix(module) + "E" + variable.name.str();
}

} // namespace oclcc::fortran

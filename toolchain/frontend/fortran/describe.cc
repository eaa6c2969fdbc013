// A unit's lists of functions and variables.
#include "frontend/fortran/steps.hpp"
#include "support/ir.hpp"

namespace oclcc::fortran {
namespace {

using format::Linkage;

Linkage linkage_of(const GlobalValue &value) {
  return value.isDeclaration()                 ? Linkage::undefined
         : value.isStrongDefinitionForLinker() ? Linkage::strong
                                               : Linkage::weak;
}

/// With these, the link checks C against Fortran.
void describe_interface(format::Function &function, const Scope &scope) {
  std::vector<std::string> spellings;
  for (const StringRef name : dummies_of(scope)) {
    const Symbol *dummy = scope.find(name);
    format::Parameter &parameter = function.parameters.emplace_back();
    parameter.name = name.str();
    parameter.role = format::Role::buffer;
    if (!dummy) continue;
    parameter.spelling = spellings.emplace_back(spelling_of(*dummy) + (dummy->has("VALUE") ? ", value" : ""));
    const format::Type type = element_type(scope, *dummy);
    if (type.kind == format::TypeKind::pointer || dummy->field("shape: ").ends_with(":")) continue;
    parameter.type = type;
    if (dummy->has("VALUE")) parameter.role = format::Role::value;
  }
  function.prototyped = true;
  function.spelling = "subroutine";
  for (const Symbol &symbol : scope.symbols)
    if (symbol.details.starts_with("ObjectEntity funcResult")) {
      function.result = element_type(scope, symbol);
      function.spelling = spelling_of(symbol) + " function";
    }
  function.spelling += " (" + join(spellings, "; ") + ")";
}

/// Without bind(C), only the result is compared, and only as far as the IR shows it.
void describe_result(format::Function &function, const Type &result) {
  function.spelling = result.isVoidTy() ? "subroutine" : "function";
  if (!result.isIntegerTy() && !result.isFloatTy() && !result.isDoubleTy()) return;
  function.result.kind = result.isIntegerTy() ? format::TypeKind::signed_ : format::TypeKind::floating;
  function.result.size = function.result.align = result.getScalarSizeInBits() / 8;
  function.result.name = (result.isIntegerTy() ? "integer(" : "real(") + std::to_string(function.result.size) + ")";
  function.spelling = function.result.name + " function";
}

void describe_functions(format::Unit &unit, const Module &module, const Scope &symbols) {
  StringMap<const Scope *> bound;
  for (const Scope *scope : symbols.all())
    if (scope->kind == "Subprogram" && scope->declaration() && scope->declaration()->has("BIND(C)"))
      bound[linker_name(*scope)] = scope;
  for (const Function &code : module) {
    const StringRef name = code.getName();
    const bool is_users = bound.count(name) || name.starts_with("_QM") || name.ends_with("_");
    if (code.hasLocalLinkage() || !is_users || name.starts_with("__oclkit")) continue;
    // With bind(C), a kernel may have one name for both.
    if (any_of(unit.functions, [&](const auto &other) { return other.kernel && other.name == name; })) continue;
    format::Function &function = unit.functions.emplace_back();
    function.name = name.str();
    function.location = code.isDeclaration() ? format::Location{unit.source} : location_of(code);
    function.linkage = linkage_of(code);
    function.prototyped = false;
    // A procedure that is only handed on has no type here for the link to check.
    if (code.isDeclaration() && !bound.count(name) &&
        none_of(code.users(), [&](const User *u) { return callee_of(*u) == &code; }))
      function.linkage = Linkage::system;
    for (const User *user : code.users())
      if (const auto *call = dyn_cast<Instruction>(user); call && call->getDebugLoc() && code.isDeclaration())
        function.location = {call->getDebugLoc()->getFilename().str(), call->getDebugLoc().getLine()};
    if (const Scope *scope = bound.lookup(name))
      describe_interface(function, *scope);
    else
      describe_result(function, *code.getReturnType());
  }
}

/// flang does not say where a variable is declared, so this is its first mention outside a comment.
format::Location first_mention(StringRef name, ArrayRef<std::string> files, ArrayRef<std::string> texts) {
  const auto is_part = [](char c) { return isAlnum(c) || c == '_'; };
  for (const auto &[file, text] : zip(files, texts))
    for (size_t at = 0; (at = text.find(name, at)) != std::string::npos; ++at) {
      const StringRef before = StringRef(text).take_front(at);
      if ((at == 0 || !is_part(before.back())) && !is_part(text[at + name.size()]) &&
          !before.substr(before.rfind('\n') + 1).contains('!'))
        return {file, static_cast<std::uint32_t>(before.count('\n') + 1)};
    }
  return {files.front()};
}

struct Candidate {
  const Scope *scope;
  const Symbol *symbol;
  format::Variable plain;
};

/// Module variables and common blocks, of this file and of the modules that it uses.
std::vector<Candidate> find_variables(const Scope &symbols, ArrayRef<std::string> files) {
  std::vector<std::string> texts;
  for (const std::string &file : files) texts.push_back(StringRef(read_file(file)).lower());
  std::vector<Candidate> found;
  StringSet<> seen;
  const auto add = [&](const Scope &scope, const Symbol &symbol, format::Type type) {
    format::Variable plain;
    plain.name = symbol.name.str();
    plain.spelling = linker_name(scope, symbol);
    if (plain.name.empty() || !seen.insert(plain.spelling).second) return;
    plain.location = first_mention(symbol.name, files, texts);
    plain.linkage = Linkage::internal;
    plain.type = std::move(type);
    plain.constant = symbol.has("PARAMETER");
    found.push_back({&scope, &symbol, std::move(plain)});
  };
  for (const Scope *scope : symbols.all()) {
    for (const Symbol &block : scope->common_blocks) add(*scope, block, common_block_type(*scope, block));
    for (const Symbol &symbol : scope->symbols)
      if (scope->kind == "Module" && symbol.is_object()) add(*scope, symbol, whole_type(*scope, symbol));
  }
  return found;
}

void apply_export(std::vector<Candidate> &candidates, const Directive &directive, StringRef name,
                  const Module &module) {
  SmallVector<Candidate *> matches;
  for (Candidate &candidate : candidates)
    if (candidate.plain.name == name) matches.push_back(&candidate);
  const auto is_elsewhere = [&](const Candidate *match) { return match->scope->name() != directive.module; };
  if (!all_of(matches, is_elsewhere)) erase_if(matches, is_elsewhere);
  const std::string start = "cannot export " + in_quotes(name) + ": ";
  if (matches.size() > 1) fail(directive.location, start + "several modules have one; put the directive in its module");
  if (!matches.empty() && matches[0]->plain.constant) fail(directive.location, start + "it is a parameter");
  if (!matches.empty() && matches[0]->symbol->has("ALLOCATABLE"))
    fail(directive.location,
         start + "it is allocatable; give it constant bounds, or pass it to the kernel as an array");
  if (matches.empty() || (!matches[0]->scope->is_foreign() && !module.getNamedGlobal(matches[0]->plain.spelling)))
    fail(directive.location, start + "it is neither a module variable with storage of its own nor a common block");
  matches[0]->plain.location = directive.location;
  matches[0]->plain.linkage = Linkage::strong;
  matches[0]->plain.exported = true;
}

} // namespace

void describe_symbols(format::Unit &unit, const Module &module, const Scope &symbols, ArrayRef<Directive> directives,
                      ArrayRef<std::string> files) {
  describe_functions(unit, module, symbols);
  std::vector<Candidate> candidates = find_variables(symbols, files);
  for (const Directive &directive : directives)
    for (const std::string &name : directive.exports) apply_export(candidates, directive, name, module);
  for (const auto &[scope, symbol, plain] : candidates) {
    const GlobalVariable *code = module.getNamedGlobal(plain.spelling);
    if (plain.exported || (code && !scope->is_foreign())) unit.variables.push_back(plain);
  }
  for (const GlobalVariable &code : module.globals()) {
    const auto is_it = [&](const Candidate &candidate) { return candidate.plain.spelling == code.getName(); };
    const auto known = find_if(candidates, is_it);
    if (code.hasLocalLinkage() || code.hasLinkOnceLinkage()) continue;
    if (known != candidates.end() && known->plain.exported && known->plain.name == code.getName()) continue;
    format::Variable &variable = unit.variables.emplace_back();
    variable.name = code.getName().str();
    variable.location = known == candidates.end() ? format::Location{unit.source} : known->plain.location;
    variable.linkage = linkage_of(code);
    variable.constant = code.isConstant();
    if (known == candidates.end() || !known->symbol->has("BIND(C)") || !known->symbol->is_object()) continue;
    variable.type = known->plain.type;
    variable.spelling = spelling_of(*known->symbol);
  }
}

} // namespace oclcc::fortran

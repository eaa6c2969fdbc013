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
void describe_interface(format::Function &function, const Procedure &procedure) {
  std::vector<std::string> spellings;
  for (const Dummy &dummy : procedure.dummies) {
    format::Parameter &parameter = function.parameters.emplace_back();
    parameter.name = dummy.parameter.name;
    parameter.role = format::Role::buffer;
    parameter.spelling = spellings.emplace_back(dummy.parameter.spelling + (dummy.is_value ? ", value" : ""));
    if (dummy.parameter.type.kind == format::TypeKind::pointer || dummy.has_descriptor) continue;
    parameter.type = dummy.parameter.type;
    if (dummy.is_value) parameter.role = format::Role::value;
  }
  function.prototyped = true;
  function.result = procedure.result;
  function.spelling = procedure.result_spelling.empty() ? "subroutine" : procedure.result_spelling + " function";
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

void describe_functions(format::Unit &unit, const Module &module, const Source &source) {
  StringMap<const Procedure *> bound;
  for (const Procedure &procedure : source.procedures)
    if (procedure.binds_c) bound[procedure.linker_name] = &procedure;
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
    if (const Procedure *procedure = bound.lookup(name))
      describe_interface(function, *procedure);
    else
      describe_result(function, *code.getReturnType());
  }
}

/// The global that an `export` directive names.
const Global &find_export(const Source &source, const Directive &directive, StringRef name, const Module &module) {
  SmallVector<const Global *> matches;
  for (const Global &global : source.globals)
    if (global.name == name) matches.push_back(&global);
  const auto is_elsewhere = [&](const Global *match) { return match->scope != directive.module; };
  if (!all_of(matches, is_elsewhere)) erase_if(matches, is_elsewhere);
  const std::string start = "cannot export " + in_quotes(name) + ": ";
  if (matches.size() > 1) fail(directive.location, start + "several modules have one; put the directive in its module");
  if (!matches.empty() && matches[0]->is_constant) fail(directive.location, start + "it is a parameter");
  if (matches.empty() || (!matches[0]->is_foreign && !module.getNamedGlobal(matches[0]->linker_name)))
    fail(directive.location, start + "it is neither a module variable with storage of its own nor a common block");
  return *matches[0];
}

} // namespace

void describe_symbols(format::Unit &unit, const Module &module, const Source &source, ArrayRef<Directive> directives) {
  describe_functions(unit, module, source);
  DenseMap<const Global *, format::Location> exports;
  for (const Directive &directive : directives)
    for (const std::string &name : directive.exports)
      exports[&find_export(source, directive, name, module)] = directive.location;
  const auto location_for = [&](const Global &global) {
    return exports.count(&global) ? exports[&global] : global.location;
  };
  StringMap<const Global *> globals;
  for (const Global &global : source.globals) {
    globals[global.linker_name] = &global;
    if (!exports.count(&global) && (global.is_foreign || !module.getNamedGlobal(global.linker_name))) continue;
    format::Variable &plain = unit.variables.emplace_back();
    plain.name = global.name;
    plain.spelling = global.linker_name;
    plain.location = location_for(global);
    plain.exported = exports.count(&global);
    plain.linkage = plain.exported ? Linkage::strong : Linkage::internal;
    plain.type = global.type;
    plain.constant = global.is_constant;
  }
  for (const GlobalVariable &code : module.globals()) {
    const Global *known = globals.lookup(code.getName());
    if (code.hasLocalLinkage() || code.hasLinkOnceLinkage()) continue;
    if (exports.count(known) && known->name == code.getName()) continue;
    format::Variable &variable = unit.variables.emplace_back();
    variable.name = code.getName().str();
    variable.location = known ? location_for(*known) : format::Location{unit.source};
    variable.linkage = linkage_of(code);
    variable.constant = code.isConstant();
    if (!known || !known->binds_c || known->spelling.empty()) continue;
    variable.type = known->type;
    variable.spelling = known->spelling;
  }
}

} // namespace oclcc::fortran

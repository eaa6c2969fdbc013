#include "link/join.hpp"

#include "link/cxx.hpp"
#include "support/host.hpp"
#include "support/system.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace oclcc {
namespace {

constexpr const char *origin_key = "oclkit.origin";

void join(Linker &linker, std::unique_ptr<Module> module) {
  const std::string name = module->getModuleIdentifier();
  if (linker.linkInModule(std::move(module))) fail("cannot link " + in_quotes(name));
}

/// A common block has no padding at its end, and the struct that the host copies into it has.
GlobalVariable *pad_common_block(GlobalVariable *variable, const format::Type &type) {
  Module &module = *variable->getParent();
  const std::uint64_t size = module.getDataLayout().getTypeAllocSize(variable->getValueType());
  if (size >= type.size || variable->isDeclaration()) return variable;
  Constant *padding = Constant::getNullValue(ArrayType::get(Type::getInt8Ty(module.getContext()), type.size - size));
  Constant *value = ConstantStruct::getAnon({variable->getInitializer(), padding}, true);
  auto *padded = new GlobalVariable(module, value->getType(), false, GlobalValue::ExternalLinkage, value);
  padded->setAlignment(Align(type.align));
  variable->replaceAllUsesWith(padded);
  variable->eraseFromParent();
  return padded;
}

/// Gives exported Fortran variables their plain names, in place of flang's linker names.
void rename_fortran_exports(const Link &link, Module &module) {
  for (const format::Export &exported : link.manifest.exports) {
    const auto [symbol, object] = link.variables.lookup(exported.name);
    const bool is_fortran = object->unit.language == format::Language::fortran;
    GlobalVariable *variable = is_fortran ? module.getNamedGlobal(symbol->spelling) : nullptr;
    if (!variable) continue;
    variable = pad_common_block(variable, exported.type);
    if (GlobalValue *other = module.getNamedValue(exported.name); other && other != variable) {
      if (isa<GlobalVariable>(other) && other->isDeclaration())
        other->replaceAllUsesWith(variable);
      else if (!other->hasLocalLinkage())
        fail(exported.location,
             "cannot export " + in_quotes(exported.name) + ": the kernels use a C function of that name");
      other->setName(exported.name + ".other");
    }
    variable->setName(exported.name);
  }
}

} // namespace

std::unique_ptr<Module> load_ir(const Object &object, Side side, LLVMContext &context) {
  const MemoryBufferRef bitcode(object.blobs[object.ir(side)], object.unit.source);
  auto module = value_or_fail(parseBitcodeFile(bitcode, context),
                              "cannot read the code of " + object.unit.source + ", made by " + object.unit.producer);
  // Compilers disagree on the rest of the flags, and the targets set what they need.
  SmallVector<Module::ModuleFlagEntry> flags;
  module->getModuleFlagsMetadata(flags);
  if (NamedMDNode *list = module->getModuleFlagsMetadata()) module->eraseNamedMetadata(list);
  for (const Module::ModuleFlagEntry &flag : flags)
    if (is_contained({"Debug Info Version", "Dwarf Version", "wchar_size"}, flag.Key->getString()))
      module->addModuleFlag(Module::Max, flag.Key->getString(), flag.Val);
  removeFromUsedLists(*module, [](Constant *) { return true; });
  return module;
}

std::unique_ptr<Module> join_objects(const Link &link, Side side, LLVMContext &context, Purpose purpose) {
  auto joined = std::make_unique<Module>(link.manifest.name, context);
  Linker linker(*joined);
  for (const Object &object : link.objects) {
    if (object.ir(side) < 0) continue;
    auto module = load_ir(object, side, context);
    if (side == Side::neutral) cxx::call_through_imports(link, object, *module);
    if (link.objects.size() > 1) call_own_inline_functions(*module);
    // The linker would drop an inline function that only another file, or a wrapper, calls.
    for (Function &function : *module)
      if (function.hasLinkOnceLinkage() && (!cxx::is_mangled(function) || link.functions.count(function.getName())))
        function.setLinkage(GlobalValue::WeakODRLinkage);
    for (GlobalVariable &variable : module->globals())
      if (variable.hasLinkOnceLinkage() && link.variables.count(variable.getName()))
        variable.setLinkage(GlobalValue::WeakODRLinkage);
    for (GlobalVariable &variable : module->globals())
      if (variable.hasInternalLinkage() && !variable.isConstant())
        variable.setMetadata(origin_key, MDNode::get(context, {MDString::get(context, variable.getName()),
                                                               MDString::get(context, object.unit.source)}));
    join(linker, std::move(module));
  }
  confine_fast_math(*joined);
  rename_fortran_exports(link, *joined);
  for (const format::Export &exported : link.manifest.exports)
    if (GlobalVariable *variable = joined->getNamedGlobal(exported.name)) {
      if (variable->isDeclaration()) variable->setInitializer(Constant::getNullValue(variable->getValueType()));
      variable->setLinkage(GlobalValue::ExternalLinkage);
    }
  if (link.has_cxx()) cxx::complete(link, *joined, side, purpose);
  return joined;
}

std::pair<StringRef, StringRef> origin_of(const GlobalVariable &variable) {
  const MDNode *origin = variable.getMetadata(origin_key);
  if (!origin) return {};
  return {cast<MDString>(origin->getOperand(0))->getString(), cast<MDString>(origin->getOperand(1))->getString()};
}

void join_library(Module &module, Side side, StringRef archive) {
  std::vector<Object> members = read_input(host_library(archive)).objects;
  const auto is_missing = [&](const auto &symbol) {
    const GlobalValue *value = module.getNamedValue(symbol.name);
    return format::is_definition(symbol.linkage) && value && value->isDeclaration();
  };
  Linker linker(module);
  for (;;) {
    const auto member = find_if(members, [&](const Object &object) {
      return any_of(object.unit.functions, is_missing) || any_of(object.unit.variables, is_missing);
    });
    if (member == members.end()) return;
    auto code = load_ir(*member, side, module.getContext());
    for (GlobalObject &value : code->global_objects())
      if (!value.isDeclaration() && !value.hasLocalLinkage()) value.setLinkage(GlobalValue::WeakAnyLinkage);
    join(linker, std::move(code));
    members.erase(member);
  }
}

void keep_only(const Link &link, Module &module, function_ref<bool(const GlobalValue &)> keep) {
  for (GlobalValue &value : module.global_values()) {
    if (value.isDeclaration() || value.hasLocalLinkage() || value.getName().starts_with("llvm.")) continue;
    const bool exported = any_of(link.manifest.exports, [&](const auto &e) { return e.name == value.getName(); });
    value.setVisibility(GlobalValue::DefaultVisibility);
    value.setLinkage(exported || keep(value) ? GlobalValue::ExternalLinkage : GlobalValue::InternalLinkage);
    value.setDSOLocal(true);
    if (auto *object = dyn_cast<GlobalObject>(&value)) object->setComdat(nullptr);
  }
  remove_dead_code(module);
}

} // namespace oclcc

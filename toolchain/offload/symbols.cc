#include "offload/symbols.hpp"

#include "offload/offload.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace oclcc::offload {
namespace {

constexpr const char *static_mark = "oclkit-static";

/// clang lists no static variable for the device. Each gets a name by which the link finds both of its copies.
void expose_static_variables(Module &host, Module &device, StringRef suffix) {
  for (GlobalVariable &variable : device.globals()) {
    const std::string name = variable.getName().str();
    GlobalVariable *original = host.getNamedGlobal(name);
    const bool is_in_function = StringRef(name).contains('.') || name.rfind("_ZZ", 0) == 0 || name.rfind("_ZG", 0) == 0;
    if (!original || !variable.hasLocalLinkage() || variable.isConstant() || variable.isThreadLocal() || is_in_function)
      continue;
    for (GlobalVariable *copy : {original, &variable}) {
      copy->setName(name + suffix);
      copy->setLinkage(GlobalValue::ExternalLinkage);
    }
    original->setVisibility(GlobalValue::HiddenVisibility);
    variable.addAttribute(static_mark);
  }
}

/// clang leaves out a table that a function reads, unless that is declared for the device too.
void copy_constants(Module &host, Module &device) {
  for (GlobalVariable &variable : device.globals()) {
    GlobalVariable *original = variable.isDeclaration() ? host.getNamedGlobal(variable.getName()) : nullptr;
    if (!original || !original->isConstant() || !original->hasInitializer() ||
        original->getInitializer()->needsRelocation())
      continue;
    auto *copy = new GlobalVariable(device, original->getValueType(), true, GlobalValue::PrivateLinkage,
                                    original->getInitializer(), "constant");
    copy->setAlignment(original->getAlign());
    variable.replaceAllUsesWith(copy);
  }
}

/// Whether the host's linker may take another file's copy of the code that starts a region.
bool may_be_in_other_files(const Value &id) {
  SetVector<const Value *> users;
  users.insert(&id);
  for (size_t next = 0; next < users.size(); ++next) {
    const auto *function = dyn_cast<Function>(users[next]);
    if (function && !function->hasLocalLinkage()) return function->isWeakForLinker();
    if (function && !function->getName().contains(".omp_")) return false;
    for (const User *user : users[next]->users())
      users.insert(isa<Instruction>(user) ? cast<Instruction>(user)->getFunction() : user);
  }
  return false;
}

} // namespace

SmallVector<GlobalVariable *> take_listed_variables(Module &module) {
  SmallVector<GlobalVariable *> variables;
  const auto is_listing = [](const Constant *value) { return value->getName().starts_with(".offloading.entry."); };
  removeFromUsedLists(module, is_listing);
  for (GlobalVariable &listing : make_early_inc_range(module.globals())) {
    if (!is_listing(&listing)) continue;
    const auto fields = listing.getInitializer()->operand_values();
    auto *variable =
        dyn_cast<GlobalVariable>(*find_if(fields, [](const Value *field) { return field->getType()->isPointerTy(); }));
    if (variable && !variable->isConstant()) variables.push_back(variable);
    listing.eraseFromParent();
  }
  // A `link` variable is reached through a pointer, which clang lists only for the host.
  for (GlobalVariable &variable : module.globals())
    if ((variable.getName().ends_with("_decl_tgt_ref_ptr") || variable.hasAttribute(static_mark)) &&
        !is_contained(variables, &variable))
      variables.push_back(&variable);
  for (const Function &function : module) function.removeDeadConstantUsers();
  return variables;
}

bool adopt_regions(Module &host, Object &device) {
  take_listed_variables(host);
  std::string &bitcode = device.blobs[device.unit.host_ir];
  const auto module = value_or_fail(parseBitcodeFile({bitcode, device.unit.source}, host.getContext()),
                                    "cannot read the device's code");
  for (const GlobalVariable &id : host.globals())
    if (StringRef name = id.getName(); name.consume_back(".region_id") && !module->getFunction(name.drop_front())) {
      format::Location where{device.unit.source};
      name.rsplit("_l").second.split('_').first.getAsInteger(10, where.line);
      fail(where,
           "clang makes no device code for this region; one in a lambda with an 'auto' parameter is not supported");
    }
  // clang names a region after its file and line, but one file may be compiled twice with different macros.
  const std::string suffix = "_" + format::content_hash(bitcode).substr(0, 12);
  expose_static_variables(host, *module, suffix);
  copy_constants(host, *module);
  for (Function &function : *module) {
    if (!is_region(function)) continue;
    GlobalVariable *id = host.getNamedGlobal(("." + function.getName() + ".region_id").str());
    if (!id) {
      function.setLinkage(GlobalValue::InternalLinkage);
      continue;
    }
    id->setVisibility(GlobalValue::HiddenVisibility);
    if (may_be_in_other_files(*id)) continue;
    function.setName(function.getName() + suffix);
    id->setName("." + function.getName() + ".region_id");
  }
  bitcode.clear();
  raw_string_ostream out(bitcode);
  WriteBitcodeToFile(*module, out);
  return any_of(module->global_objects(),
                [](const GlobalObject &value) { return !value.isDeclaration() && !value.isDiscardableIfUnused(); });
}

} // namespace oclcc::offload

#include "link/elf.hpp"

#include "support/host.hpp"
#include "support/system.hpp"
#include "support/target.hpp"

#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace oclcc {
namespace {

GlobalVariable *embed(Module &module, StringRef section, StringRef bytes) {
  Constant *data = ConstantDataArray::getString(module.getContext(), bytes, false);
  auto *variable = new GlobalVariable(module, data->getType(), true, GlobalValue::PrivateLinkage, data, "record");
  variable->setSection(section);
  variable->setAlignment(Align(8));
  return variable;
}

/// A module's record does not hold its machine code, so the hash also covers the units from which that is made.
std::string hash_of_contents(const Link &link) {
  std::string hashes = format::content_hash(format::write_module(link.manifest, link.blobs));
  for (const Object &object : link.objects) hashes += format::content_hash(object.record());
  return format::content_hash(hashes).substr(0, 12);
}

/// Adds a byte to a section that modules of this name share, and returns the bounds that the host's linker gives it.
std::pair<Constant *, Constant *> count_namesakes(Module &module, const std::string &name) {
  const std::string section = "oclkit_named_" + name;
  GlobalVariable *byte = embed(module, section, "1");
  byte->setAlignment(Align(1));
  appendToUsed(module, {byte});
  const auto bound = [&](const char *prefix) {
    auto *symbol =
        new GlobalVariable(module, byte->getValueType(), true, GlobalValue::ExternalLinkage, nullptr, prefix + section);
    symbol->setVisibility(GlobalValue::HiddenVisibility);
    return symbol;
  };
  return {bound("__start_"), bound("__stop_")};
}

/// Weak references, which the host's linker resolves if the program has variables of these names.
Constant *refer_to_host_variables(Module &module, ArrayRef<format::HostVariable> variables) {
  IRBuilder<> types(module.getContext());
  SmallVector<Constant *> addresses;
  for (const format::HostVariable &variable : variables) {
    addresses.push_back(Constant::getNullValue(types.getPtrTy()));
    if (!variable.external) continue;
    GlobalValue *known = module.getNamedValue(variable.symbol);
    if (known && known->hasLocalLinkage()) std::exchange(known, nullptr)->setName(variable.symbol + ".device");
    addresses.back() = known ? known
                             : new GlobalVariable(module, types.getInt8Ty(), false, GlobalValue::ExternalWeakLinkage,
                                                  nullptr, variable.symbol);
  }
  Constant *table = ConstantArray::get(ArrayType::get(types.getPtrTy(), addresses.size()), addresses);
  return new GlobalVariable(module, table->getType(), true, GlobalValue::PrivateLinkage, table, "host_variables");
}

std::string link_shared(const std::string &object, const Link &link) {
  const Scratch scratch;
  write_file(scratch.path("module.o"), object);
  std::vector<std::string> command{host_linker(), "-shared", "-o", scratch.path("module.so"), scratch.path("module.o")};
  for (const std::string &directory : link.options.library_paths) command.push_back("-L" + directory);
  for (const std::string &library : link.options.libraries) command.push_back("-l" + library);
  append_range(command, std::array{"-Wl,--as-needed", "-lm"});
  if (link.has_cxx()) command.emplace_back("-lstdc++");
  command.emplace_back(link.manifest.sanitized ? "-fsanitize=undefined" : "-Wl,--no-undefined");
  run_tool(command);
  const std::string library = read_file(scratch.path("module.so"));
  return library + format::seal(library);
}

} // namespace

void embed_units(Module &module, ArrayRef<Object> objects) {
  std::string records;
  for (const Object &object : objects) records += object.record();
  GlobalVariable *variable = embed(module, ".oclkit.unit", records);
  variable->setMetadata(LLVMContext::MD_exclude, MDNode::get(module.getContext(), {}));
  appendToCompilerUsed(module, {variable});
}

void embed_module(Module &module, Link &link, GlobalVariable *kernels, GlobalVariable *variables) {
  IRBuilder<> types(module.getContext());
  link.manifest.id = hash_of_contents(link);
  const std::string record = format::write_module(link.manifest, link.blobs);
  Constant *null = Constant::getNullValue(types.getPtrTy());
  Constant *release = module.getFunction("__oclkit_heap_release");
  Constant *host_variables = refer_to_host_variables(module, link.manifest.host_variables);
  GlobalVariable *bytes = embed(module, ".oclkit.module", record);
  const auto define = [&](const Twine &name, Constant *unique, std::pair<Constant *, Constant *> namesakes) {
    Constant *descriptor = ConstantStruct::getAnon({
        bytes,
        types.getInt64(record.size()),
        kernels ? kernels : null,
        variables ? variables : null,
        types.getInt64(variables ? variables->getValueType()->getArrayNumElements() : 0),
        unique,
        namesakes.first,
        namesakes.second,
        release ? release : null,
        host_variables,
    });
    return new GlobalVariable(module, descriptor->getType(), true, GlobalValue::ExternalLinkage, descriptor, name);
  };
  GlobalVariable *unique =
      define(link.options.shared ? "oclkit_module" : link.manifest.unique_symbol(), null, {null, null});
  if (link.options.shared) return;
  define("oclkit_module_" + link.manifest.name, unique, count_namesakes(module, link.manifest.name))
      ->setLinkage(GlobalValue::WeakAnyLinkage);
}

std::string unit_file(const Object &object) {
  LLVMContext context;
  const auto target = make_host_target(0);
  const auto module = make_module(context, *target);
  module->setSourceFileName(sys::path::filename(object.unit.source));
  embed_units(*module, object);
  return generate_code(*module, *target, CodeGenFileType::ObjectFile);
}

std::string module_file(Module &module, const Link &link) {
  if (!link.options.shared) embed_units(module, link.objects);
  const std::string object = generate_code(module, *make_host_target(link.level), CodeGenFileType::ObjectFile);
  return link.options.shared ? link_shared(object, link) : object;
}

} // namespace oclcc

#include "link/elf.hpp"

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

std::string link_shared(const std::string &object, const Link &link) {
  const Scratch scratch;
  write_file(scratch.path("module.o"), object);
  std::vector<std::string> command{"cc", "-shared", "-o", scratch.path("module.so"), scratch.path("module.o")};
  for (const std::string &directory : link.options.library_paths) command.push_back("-L" + directory);
  for (const std::string &library : link.options.libraries) command.push_back("-l" + library);
  append_range(command, std::array{"-Wl,--as-needed", "-lm"});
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

void embed_module(Module &module, const Link &link, GlobalVariable *kernels, GlobalVariable *variables) {
  IRBuilder<> types(module.getContext());
  const std::string record = format::write_module(link.manifest, link.blobs);
  const auto or_null = [&](Constant *table) { return table ? table : Constant::getNullValue(types.getPtrTy()); };
  Constant *descriptor = ConstantStruct::getAnon(
      {embed(module, ".oclkit.module", record), types.getInt64(record.size()), or_null(kernels), or_null(variables),
       types.getInt64(variables ? variables->getValueType()->getArrayNumElements() : 0)});
  const std::string name = link.options.shared ? "oclkit_module" : "oclkit_module_" + link.manifest.name;
  module.insertGlobalVariable(
      new GlobalVariable(descriptor->getType(), true, GlobalValue::ExternalLinkage, descriptor, name));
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

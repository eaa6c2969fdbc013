#include "backends/device/wrappers.hpp"

#include "link/entries.hpp"
#include "link/join.hpp"
#include "passes/passes.hpp"

namespace oclcc::device {
namespace {

/// OpenCL C can overload a name.
auto definitions(const Object &object, StringRef name) {
  return make_filter_range(object.unit.functions, [name](const format::Function &function) {
    return function.name == name && format::is_definition(function.linkage);
  });
}

unsigned address_space(format::Space space) {
  switch (space) {
  case format::Space::global: return global_space;
  case format::Space::constant: return constant_space;
  case format::Space::local: return local_space;
  default: return private_space;
  }
}

} // namespace

Wrappers::Wrappers(const Link &link) : link_(&link) {
  Errors errors;
  for (const Object &object : link.objects) {
    if (object.unit.language != format::Language::opencl) continue;
    for (const format::Function &function : object.unit.functions) {
      std::vector<const format::Function *> path;
      if (format::is_definition(function.linkage))
        refuse_recursion(object, function, path);
      else if (!owner(object, function.name))
        add_shim(object, function, errors);
    }
  }
  errors.fail_if_any();
}

const Object *Wrappers::owner(const Object &object, StringRef name) const {
  if (!definitions(object, name).empty()) return &object;
  const Object *other = link_->functions.lookup(name).object;
  return other && other->unit.language == format::Language::opencl ? other : nullptr;
}

void Wrappers::add_shim(const Object &object, const format::Function &declaration, Errors &errors) {
  const std::string name = in_quotes(declaration.name);
  const format::Function *definition = link_->functions.lookup(declaration.name).symbol;
  if (!definition) {
    const auto caller =
        find_if(object.unit.functions, [&](const auto &f) { return is_contained(f.calls, declaration.name); });
    errors.add(declaration.location, "undefined function " + name + "\n  called from " + in_quotes(caller->name) +
                                         " (" + caller->location.text() + ")");
    return;
  }
  if (definition->variadic || declaration.parameters.size() != definition->parameters.size())
    errors.add(declaration.location, "OpenCL C must call " + name + " with exactly the parameters of its definition (" +
                                         definition->location.text() + "), and it cannot be variadic");
  // In memory, C's pointers carry their space with them. Only a global one looks the same in both languages.
  const auto not_global = [](const format::Type &pointer) { return pointer.space != format::Space::global; };
  for (const format::Parameter &parameter : declaration.parameters)
    if (find_pointer(parameter.type, not_global))
      errors.add(declaration.location, in_quotes(parameter.spelling) + " cannot be passed to the C function " + name +
                                           ": a pointer inside it is not __global; pass that pointer by itself");
  if (declaration.result.is_record() && find_pointer(declaration.result, not_global))
    errors.add(declaration.location, "the result of the C function " + name + " holds a pointer that is not __global");
  shims_.push_back(
      {&object, &declaration, definition, "__oclkit_call_" + declaration.name + "." + std::to_string(shims_.size())});
}

void Wrappers::refuse_recursion(const Object &object, const format::Function &function,
                                std::vector<const format::Function *> &path) {
  if (is_contained(path, &function))
    fail(function.location,
         in_quotes(function.name) + " is recursive, which OpenCL C does not allow; move it to a C file");
  if (!checked_.insert(&function).second) return;
  path.push_back(&function);
  for (const std::string &name : function.calls)
    if (const Object *file = owner(object, name); file && hasSingleElement(definitions(*file, name)))
      refuse_recursion(*file, *definitions(*file, name).begin(), path);
  path.pop_back();
}

Wrappers::Reached Wrappers::reach(const Object &object, StringRef function) const {
  Reached found;
  SetVector<std::pair<const Object *, StringRef>> uses;
  uses.insert({&object, function});
  for (size_t next = 0; next < uses.size(); ++next) {
    const auto [user, name] = uses[next];
    if (const Object *file = owner(*user, name)) {
      found.files.insert(&file->unit);
      for (const format::Function &definition : definitions(*file, name))
        for (const std::string &callee : definition.calls) uses.insert({file, callee});
    } else {
      for (const Shim &shim : shims_)
        if (shim.caller == user && shim.declaration->name == name) found.shims.insert(&shim);
    }
  }
  return found;
}

SetVector<const Object *> Wrappers::files_of(const Object &object) const {
  SetVector<const Object *> files;
  files.insert(&object);
  for (size_t next = 0; next < files.size(); ++next)
    for (const format::Function &function : files[next]->unit.functions)
      if (const Object *file = owner(*files[next], function.name)) files.insert(file);
  return {files.rbegin(), files.rend()};
}

Function *make_shim(Module &module, const Shim &shim) {
  LLVMContext &context = module.getContext();
  IRBuilder<> builder(context);
  const format::Type &result = shim.declaration->result;
  Type *plain_result = result.kind == format::TypeKind::pointer ? builder.getPtrTy(address_space(result.space))
                                                                : plain_type(context, result);
  const bool returns_by_address = !plain_result && result.kind != format::TypeKind::void_;
  SmallVector<Type *> types(returns_by_address ? 1 : 0, builder.getPtrTy(private_space));
  for (const format::Parameter &parameter : shim.declaration->parameters) {
    Type *type = passed_type(context, parameter);
    types.push_back(type->isPointerTy() ? builder.getPtrTy(address_space(parameter.space)) : type);
  }
  Function *function =
      Function::Create(FunctionType::get(plain_result ? plain_result : builder.getVoidTy(), types, false),
                       GlobalValue::ExternalLinkage, shim.name, module);
  function->addFnAttr(root::any);
  builder.SetInsertPoint(BasicBlock::Create(context, "start", function));
  const SmallVector<Value *> arguments = map_to_vector(function->args(), [&](Argument &argument) -> Value * {
    return argument.getType()->isPointerTy() ? builder.CreateAddrSpaceCast(&argument, builder.getPtrTy()) : &argument;
  });
  Value *value = call_c(builder, *shim.definition, ArrayRef(arguments).drop_front(returns_by_address),
                        returns_by_address ? arguments[0] : nullptr);
  if (plain_result && plain_result->isPointerTy()) value = builder.CreateAddrSpaceCast(value, plain_result);
  builder.CreateRet(plain_result ? value : nullptr);
  if (const Function *code = module.getFunction(shim.definition->name)) inherit_context(*function, *code);
  return function;
}

} // namespace oclcc::device

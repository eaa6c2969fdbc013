// Puts what the link needs to know of a C++ file into its IR, and removes what only an object file needs.
#include "frontend/c/steps.hpp"
#include "link/cxx.hpp"

namespace oclcc {
namespace {

/// clang lists one function that calls most of a file's initialisers, and those of templates one by one.
void list_initializers(Module &module) {
  GlobalVariable *constructors = module.getNamedGlobal("llvm.global_ctors");
  if (!constructors) return;
  SmallVector<Constant *> entries = map_to_vector(constructors->getInitializer()->operand_values(),
                                                  [](Value *entry) { return cast<Constant>(entry); });
  stable_sort(entries, [](const Constant *a, const Constant *b) {
    return cast<ConstantInt>(a->getOperand(0))->getZExtValue() < cast<ConstantInt>(b->getOperand(0))->getZExtValue();
  });
  SmallVector<Constant *> initializers, others;
  for (Constant *entry : entries) {
    auto *function = cast<Function>(entry->getOperand(1));
    if (function->getName().starts_with("_GLOBAL__"))
      append_range(initializers,
                   map_range(all_of_kind<CallBase>(*function), [](CallBase *call) { return callee_of(*call); }));
    else if (function->getName().starts_with("__cxx_global_var_init"))
      initializers.push_back(function);
    else
      others.push_back(entry);
  }
  constructors->eraseFromParent();
  for (const auto &[name, list] : {std::pair{cxx::initializer_list, &initializers}, {"llvm.global_ctors", &others}}) {
    if (list->empty()) continue;
    Constant *array = ConstantArray::get(ArrayType::get(list->front()->getType(), list->size()), *list);
    new GlobalVariable(module, array->getType(), false, GlobalValue::AppendingLinkage, array, name);
  }
  for (Constant *function : initializers) cast<Function>(function)->setSection("");
}

bool refers_to_mutable(clang::QualType type) {
  return (type->isPointerType() || type->isReferenceType()) && !type->getPointeeType().isConstQualified();
}

/// Of the standard classes that own an object, only the smart pointers let a const owner change it.
bool owns_mutable(const clang::CXXRecordDecl *record) {
  const auto *instance = dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(record);
  return instance && instance->isInStdNamespace() && is_contained({"unique_ptr", "shared_ptr"}, instance->getName()) &&
         !instance->getTemplateArgs()[0].getAsType().isConstant(record->getASTContext());
}

void mark_lent(GlobalVariable &code, const clang::VarDecl &variable) {
  const clang::SourceManager &sources = variable.getASTContext().getSourceManager();
  const auto *function = dyn_cast<clang::FunctionDecl>(variable.getDeclContext());
  if (!function || sources.isInSystemHeader(variable.getLocation())) return;
  const clang::QualType result = function->getReturnType();
  if (refers_to_mutable(result) || owns_mutable(result.getNonReferenceType()->getAsCXXRecordDecl()))
    code.addAttribute(cxx::lent_variable,
                      sys::path::filename(sources.getFilename(sources.getExpansionLoc(variable.getLocation()))));
}

void mark_variable(GlobalVariable &code, const clang::VarDecl &variable) {
  clang::ASTContext &context = variable.getASTContext();
  const clang::QualType type = context.getBaseElementType(variable.getType());
  const clang::CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (record && !record->hasDefinition()) return;
  if (record && record->isEmpty())
    code.addAttribute(cxx::empty_variable);
  else if ((type.isConstQualified() || type->isReferenceType()) && !refers_to_mutable(type) &&
           !(record && record->hasMutableFields()) && !owns_mutable(record))
    code.addAttribute(cxx::const_variable);
  if (variable.isStaticLocal()) mark_lent(code, variable);
  const clang::VarDecl *owner = nullptr;
  if (const clang::Expr *value = variable.getAnyInitializer(owner);
      value && !value->isValueDependent() && !owner->hasConstantInitialization() &&
      !value->isConstantInitializer(context, type->isReferenceType()))
    code.addAttribute(cxx::constructed_variable);
}

/// Whether it is, holds or points to a function that takes a va_list.
bool leads_to_argument_list(const clang::ASTContext &context, clang::QualType written,
                            SmallPtrSetImpl<const clang::Type *> &seen) {
  const clang::Type *type = context.getBaseElementType(written).getCanonicalType().getTypePtr();
  if (!seen.insert(type).second) return false;
  const auto leads = [&](clang::QualType next) { return leads_to_argument_list(context, next, seen); };
  if (const auto *function = dyn_cast<clang::FunctionProtoType>(type))
    return leads(function->getReturnType()) || any_of(function->param_types(), [&](clang::QualType parameter) {
             return context.hasSameType(parameter, context.getAdjustedParameterType(context.getBuiltinVaListType())) ||
                    leads(parameter);
           });
  if (const clang::RecordDecl *record = type->getAsRecordDecl())
    return any_of(record->fields(), [&](const clang::FieldDecl *field) { return leads(field->getType()); });
  return !type->getPointeeType().isNull() && leads(type->getPointeeType());
}

/// "Eigen::Matrix::dot". Template arguments can fill pages.
std::string short_name(const clang::NamedDecl &declaration) {
  const auto *record = dyn_cast<clang::CXXRecordDecl>(&declaration);
  std::string name = record && record->isLambda() ? "(lambda)" : declaration.getNameAsString();
  if (isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(declaration)) name = name.substr(0, name.find('<'));
  for (const clang::DeclContext *scope = declaration.getDeclContext(); scope; scope = scope->getParent())
    if (const auto *named = dyn_cast<clang::NamedDecl>(scope); named && !scope->isInlineNamespace())
      if (const std::string outer = short_name(*named); !outer.empty())
        return name.empty() ? outer : outer + "::" + name;
  return name;
}

} // namespace

void prepare_cxx_ir(Module &module, function_ref<const clang::Decl *(StringRef)> declaration_of) {
  list_initializers(module);
  for (GlobalVariable &code : module.globals()) {
    if (code.hasAvailableExternallyLinkage()) {
      code.setInitializer(nullptr);
      code.setLinkage(GlobalValue::ExternalLinkage);
    }
    if (const auto *variable = dyn_cast_or_null<clang::VarDecl>(declaration_of(code.getName())))
      mark_variable(code, *variable);
  }
  for (Function &code : module) {
    if (const auto *declared =
            cxx::is_mangled(code) ? nullptr : dyn_cast_or_null<clang::FunctionDecl>(declaration_of(code.getName())))
      if (SmallPtrSet<const clang::Type *, 16> seen;
          leads_to_argument_list(declared->getASTContext(), declared->getType(), seen))
        code.addFnAttr(cxx::lends_argument_list);
    DISubprogram *source = code.isDeclaration() ? nullptr : code.getSubprogram();
    const auto *function = source ? dyn_cast_or_null<clang::NamedDecl>(declaration_of(code.getName())) : nullptr;
    // A debugger puts the name together from the scopes, which a line table lacks.
    if (function && source->getUnit()->getEmissionKind() == DICompileUnit::LineTablesOnly)
      source->replaceOperandWith(2, MDString::get(module.getContext(), short_name(*function)));
  }
  for (GlobalObject &value : module.global_objects()) value.setComdat(nullptr);
}

} // namespace oclcc

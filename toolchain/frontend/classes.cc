#include "frontend/classes.hpp"

#include "frontend/describe.hpp"
#include "support/diagnostics.hpp"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Mangle.h>

namespace oclcc {
namespace {

bool has_any_mark(const clang::Decl &declaration) {
  return any_of(declaration.specific_attrs<clang::AnnotateAttr>(),
                [](const clang::AnnotateAttr *mark) { return mark->getAnnotation().starts_with("oclkit."); });
}

bool can_be_compared(const clang::FieldDecl &field) {
  return field.getAccess() != clang::AS_private && field.getAccess() != clang::AS_protected &&
         !field.getType()->isReferenceType() && !field.getType()->isMemberPointerType();
}

/// What the function of an OCL_REDUCE combines; null for any other parameter.
clang::QualType operand_type(const clang::ParmVarDecl &parameter) {
  const clang::FunctionDecl *function = reducing_function(parameter);
  return function && !function->param_empty() ? function->getParamDecl(0)->getType()->getPointeeType()
                                              : clang::QualType();
}

void add_fields(const clang::RecordDecl &record, std::uint64_t start, bool hidden, std::vector<Field> &fields) {
  const clang::ASTContext &context = record.getASTContext();
  const clang::ASTRecordLayout &layout = context.getASTRecordLayout(&record);
  if (const auto *derived = dyn_cast<clang::CXXRecordDecl>(&record))
    for (const clang::CXXBaseSpecifier &base : derived->bases())
      if (const clang::CXXRecordDecl *part = base.getType()->getAsCXXRecordDecl(); !base.isVirtual())
        add_fields(*part->getDefinition(), start + context.toBits(layout.getBaseClassOffset(part)),
                   hidden || base.getAccessSpecifier() != clang::AS_public, fields);
  for (const clang::FieldDecl *field : record.fields())
    if (!field->isUnnamedBitField() && !(field->hasAttr<clang::NoUniqueAddressAttr>() && field->isZeroSize(context)))
      fields.push_back({field, field->getNameAsString(), start + layout.getFieldOffset(field->getFieldIndex()),
                        hidden || !can_be_compared(*field)});
}

std::string class_problem(const clang::ASTContext &context, clang::QualType type, SmallPtrSetImpl<const void *> &seen) {
  type = context.getBaseElementType(type).getUnqualifiedType();
  const auto name = [&] { return in_quotes(type.getAsString(context.getPrintingPolicy())); };
  if (type->isMemberFunctionPointerType())
    return name() + " points to a member function, whose address differs between devices";
  const clang::CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition() || !seen.insert(record).second) return "";
  if (record->isDynamicClass())
    return name() + " has virtual " + (record->isPolymorphic() ? "functions" : "bases") +
           ", whose table is at another address on a device; make such objects in a kernel";
  if (!record->hasTrivialDestructor())
    return name() +
           " has a destructor that is not trivial, so its bytes are not a copy of it; pass its contents as a buffer";
  for (const Field &field : fields_of(*record->getDefinition()))
    if (const std::string problem = class_problem(context, field.declaration->getType(), seen); !problem.empty())
      return "in " + name() + ", " + problem;
  return "";
}

} // namespace

clang::QualType without_standard_class(const clang::ASTContext &context, clang::QualType type, clang::QualType kept) {
  if (!kept.isNull() && context.hasSameUnqualifiedType(type, kept)) return type;
  const auto *instance = dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
  if (!instance || !instance->isInStdNamespace() || !is_contained({"array", "complex", "atomic"}, instance->getName()))
    return type;
  const clang::TemplateArgumentList &arguments = instance->getTemplateArgs();
  const clang::QualType element = without_standard_class(context, arguments[0].getAsType(), kept);
  clang::QualType plain;
  if (instance->getName() == "array" && !arguments[1].getAsIntegral().isZero())
    plain = context.getConstantArrayType(element, arguments[1].getAsIntegral(), nullptr,
                                         clang::ArraySizeModifier::Normal, 0);
  else if (instance->getName() == "complex" && element->isRealFloatingType())
    plain = context.getComplexType(element);
  else if (instance->getName() == "atomic" && element->isScalarType())
    plain = element;
  return plain.isNull() ? type : context.getQualifiedType(plain, type.getQualifiers());
}

bool is_passed_as_value(const clang::ParmVarDecl &parameter) {
  const clang::QualType type = parameter.getType();
  return !type->isPointerType() &&
         (!type->isReferenceType() || (type->getPointeeType().isConstQualified() && !has_any_mark(parameter)));
}

clang::QualType type_in_c(const clang::ParmVarDecl &parameter) {
  const clang::ASTContext &context = parameter.getASTContext();
  const clang::QualType type = parameter.getOriginalType();
  if (is_passed_as_value(parameter)) return parameter.getType().getNonReferenceType();
  if (!context.getLangOpts().CPlusPlus || !(type->isPointerType() || type->isReferenceType())) return type;
  const clang::QualType pointee = without_standard_class(context, type->getPointeeType(), operand_type(parameter));
  // A reduction is one object, so its own bounds are all that there are.
  const bool is_one = type->isReferenceType() || has_any_mark(parameter);
  return is_one && pointee->isArrayType() ? pointee : context.getPointerType(pointee);
}

std::vector<Field> fields_of(const clang::RecordDecl &record) {
  std::vector<Field> fields;
  add_fields(record, 0, false, fields);
  StringMap<unsigned> counts;
  for (const Field &field : fields) ++counts[field.name];
  for (const auto &[position, field] : enumerate(fields))
    if (!field.name.empty() && counts[field.name] > 1 && field.declaration->getParent() != &record) {
      field.name += "_" + std::to_string(position);
      field.hidden = true;
    }
  return fields;
}

std::string mangled_name(const clang::ASTContext &context, clang::QualType type) {
  const std::unique_ptr<clang::MangleContext> mangler(const_cast<clang::ASTContext &>(context).createMangleContext());
  std::string name;
  raw_string_ostream out(name);
  mangler->mangleCXXRTTIName(type.getCanonicalType().getUnqualifiedType(), out);
  return name.substr(strlen("_ZTS"));
}

std::string linker_name(const clang::NamedDecl &declaration) {
  clang::ASTContext &context = declaration.getASTContext();
  return context.getLangOpts().CPlusPlus ? clang::ASTNameGenerator(context).getName(&declaration)
                                         : declaration.getNameAsString();
}

std::string source_name_of(const clang::NamedDecl &declaration) {
  std::string name;
  raw_string_ostream out(name);
  declaration.getNameForDiagnostic(out, declaration.getASTContext().getPrintingPolicy(), true);
  return name;
}

std::string copy_problem(const clang::ASTContext &context, clang::QualType type) {
  SmallPtrSet<const void *, 8> seen;
  return class_problem(context, type, seen);
}

std::string kernel_problem(const clang::FunctionDecl &function) {
  const clang::ASTContext &context = function.getASTContext();
  if (function.isCXXInstanceMember())
    return "is a member function; make it static, or call it from a kernel that takes the object";
  if (!function.getIdentifier()) return "is an operator; call it from a kernel that has a name";
  for (const clang::ParmVarDecl *parameter : function.parameters()) {
    const clang::QualType type = parameter->getType();
    const std::string start = "cannot take " + in_quotes(parameter->getName()) + ": ";
    if (type->isReferenceType() && !is_passed_as_value(*parameter) && !has_any_mark(*parameter))
      return start +
             "all indices would share a reference that is not const; take a pointer to a buffer, or mark a reduction";
    const clang::QualType object = type->isPointerType() ? type->getPointeeType() : type.getNonReferenceType();
    if (const std::string problem = copy_problem(context, object); !problem.empty()) return start + problem;
  }
  if (const std::string problem = copy_problem(context, function.getReturnType()); !problem.empty())
    return "cannot return its result: " + problem;
  return "";
}

void each_declaration(const clang::DeclContext &scope, function_ref<void(clang::Decl &)> visit) {
  const clang::ASTContext &context = scope.getParentASTContext();
  const auto enter = [&](clang::Decl &declaration) {
    if (declaration.isTemplated()) return;
    visit(declaration);
    if (isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::CXXRecordDecl>(declaration))
      each_declaration(cast<clang::DeclContext>(declaration), visit);
  };
  const auto enter_instances = [&](auto *pattern) {
    if (!pattern || !pattern->isCanonicalDecl()) return;
    for (auto *instance : to_vector(pattern->specializations()))
      if (clang::isTemplateInstantiation(instance->getTemplateSpecializationKind())) enter(*instance);
  };
  for (clang::Decl *declaration : scope.decls()) {
    if (context.getLangOpts().CPlusPlus && context.getSourceManager().isInSystemHeader(declaration->getLocation()))
      continue;
    enter_instances(dyn_cast<clang::FunctionTemplateDecl>(declaration));
    enter_instances(dyn_cast<clang::ClassTemplateDecl>(declaration));
    const auto *instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(declaration);
    if (!instance || instance->isExplicitSpecialization()) enter(*declaration);
  }
}

} // namespace oclcc

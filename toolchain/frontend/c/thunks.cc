// How a struct or a complex number is passed depends on the processor, and only clang knows it. Generated code
// therefore calls such functions through a thunk that takes everything by address.
#include "frontend/c/steps.hpp"

#include "frontend/classes.hpp"
#include "link/cxx.hpp"

namespace oclcc {
namespace {

bool is_plain(const clang::ASTContext &context, clang::QualType type) {
  return type->isVoidType() || type->isPointerType() ||
         (type->isRealType() && !type->isBitIntType() && context.getTypeSize(type) <= 64);
}

clang::Expr *convert(clang::ASTContext &context, clang::Expr *value, clang::QualType type, clang::CastKind kind) {
  return clang::ImplicitCastExpr::Create(context, type, kind, value, nullptr, clang::VK_PRValue, {});
}

clang::Expr *refer(clang::ASTContext &context, clang::ValueDecl &declaration, clang::ExprValueKind kind) {
  return clang::DeclRefExpr::Create(context, {}, {}, &declaration, false, declaration.getLocation(),
                                    declaration.getType(), kind);
}

clang::Expr *dereference(clang::ASTContext &context, clang::ParmVarDecl &pointer) {
  clang::Expr *address =
      convert(context, refer(context, pointer, clang::VK_LValue), pointer.getType(), clang::CK_LValueToRValue);
  return clang::UnaryOperator::Create(context, address, clang::UO_Deref, pointer.getType()->getPointeeType(),
                                      clang::VK_LValue, clang::OK_Ordinary, pointer.getLocation(), false, {});
}

/// A pointer to a variable-length array mentions the function's own parameters, so every pointer is a void *.
clang::QualType stored_type(const clang::ASTContext &context, clang::QualType type) {
  return type->isPointerType() || type->isReferenceType() ? context.VoidPtrTy : type.getAtomicUnqualifiedType();
}

clang::FunctionDecl *declare_beside(const clang::FunctionDecl &function, const Twine &name, clang::QualType result,
                                    ArrayRef<clang::QualType> types) {
  clang::ASTContext &context = function.getASTContext();
  const clang::SourceLocation where = function.getLocation();
  auto *declared =
      clang::FunctionDecl::Create(context, scope_of_c(context), where, where, &context.Idents.get(name.str()),
                                  context.getFunctionType(result, types, {}), nullptr, clang::SC_None);
  declared->setParams(map_to_vector(types, [&](clang::QualType type) {
    return clang::ParmVarDecl::Create(context, declared, where, where, nullptr, type, nullptr, clang::SC_None, nullptr);
  }));
  declared->setImplicit();
  return declared;
}

clang::FunctionDecl *declare_thunk(const clang::FunctionDecl &function) {
  clang::ASTContext &context = function.getASTContext();
  SmallVector<clang::QualType> types{context.getPointerType(stored_type(context, function.getReturnType()))};
  for (const clang::ParmVarDecl *parameter : function.parameters())
    types.push_back(context.getPointerType(
        stored_type(context, is_passed_as_value(*parameter) ? type_in_c(*parameter) : parameter->getType())));
  return declare_beside(function, thunk_name(function), context.VoidTy, types);
}

clang::Expr *call_with(clang::FunctionDecl &function, ArrayRef<clang::Expr *> arguments, clang::QualType result) {
  clang::ASTContext &context = function.getASTContext();
  clang::Expr *callee =
      convert(context, refer(context, function, context.getLangOpts().CPlusPlus ? clang::VK_LValue : clang::VK_PRValue),
              context.getPointerType(function.getType()), clang::CK_FunctionToPointerDecay);
  return clang::CallExpr::Create(context, callee, arguments, result, clang::VK_PRValue, function.getLocation(), {});
}

/// An old-style definition receives its arguments promoted.
clang::Expr *promote(clang::ASTContext &context, clang::Expr *value) {
  const clang::QualType type = value->getType();
  if (type->isSpecificBuiltinType(clang::BuiltinType::Float))
    return convert(context, value, context.DoubleTy, clang::CK_FloatingCast);
  if (!context.isPromotableIntegerType(type)) return value;
  return convert(context, value, context.getPromotedIntegerType(type), clang::CK_IntegralCast);
}

} // namespace

std::string thunk_name(const clang::FunctionDecl &function) {
  const clang::ASTContext &context = function.getASTContext();
  const bool plain = (function.hasWrittenPrototype() || function.param_empty()) &&
                     is_plain(context, function.getReturnType()) &&
                     all_of(function.parameters(), [&](const auto *p) { return is_plain(context, p->getType()); });
  return plain || function.isVariadic() ? "" : "__oclkit_thunk_" + linker_name(function);
}

clang::DeclContext *scope_of_c(clang::ASTContext &context) {
  clang::TranslationUnitDecl *file = context.getTranslationUnitDecl();
  if (!context.getLangOpts().CPlusPlus) return file;
  return clang::LinkageSpecDecl::Create(context, file, {}, {}, clang::LinkageSpecLanguageIDs::C, true);
}

clang::FunctionDecl *make_thunk(clang::FunctionDecl &function) {
  clang::ASTContext &context = function.getASTContext();
  const clang::SourceLocation where = function.getLocation();
  clang::FunctionDecl *thunk = declare_thunk(function);
  SmallVector<clang::Expr *> arguments;
  for (const auto &[parameter, pointer] : zip(function.parameters(), drop_begin(thunk->parameters()))) {
    const clang::QualType type = parameter->getType();
    clang::Expr *value = dereference(context, *pointer);
    // A class is copied as bytes, whatever constructors it has.
    if (!type->isReferenceType() || !is_passed_as_value(*parameter))
      value = convert(context, value, value->getType(), clang::CK_LValueToRValue);
    if (type->isReferenceType() && !is_passed_as_value(*parameter))
      value = clang::UnaryOperator::Create(
          context, convert(context, value, context.getPointerType(type->getPointeeType()), clang::CK_BitCast),
          clang::UO_Deref, type->getPointeeType(), clang::VK_LValue, clang::OK_Ordinary, where, false, {});
    arguments.push_back(function.hasWrittenPrototype() ? value : promote(context, value));
  }
  // No caller wants the address that a reference stands for.
  const bool gives_reference = function.getReturnType()->isReferenceType();
  const clang::QualType result = gives_reference ? context.VoidTy : thunk->getParamDecl(0)->getType()->getPointeeType();
  clang::Expr *call = call_with(function, arguments, result);
  if (!result->isVoidType())
    call = clang::BinaryOperator::Create(context, dereference(context, *thunk->getParamDecl(0)), call, clang::BO_Assign,
                                         result, clang::VK_PRValue, clang::OK_Ordinary, where, {});
  thunk->setBody(clang::CompoundStmt::Create(context, {call}, {}, where, where));
  thunk->addAttr(clang::WeakAttr::CreateImplicit(context));
  if (const auto *target = function.getAttr<clang::TargetAttr>()) thunk->addAttr(target->clone(context));
  return thunk;
}

clang::FunctionDecl *make_import(clang::FunctionDecl &function) {
  clang::ASTContext &context = function.getASTContext();
  const clang::SourceLocation where = function.getLocation();
  const clang::QualType type = stored_type(context, function.getReturnType());
  clang::FunctionDecl *import =
      declare_beside(function, cxx::import_prefix + linker_name(function), type,
                     map_to_vector(function.parameters(), [&](const clang::ParmVarDecl *parameter) {
                       return stored_type(context, parameter->getType());
                     }));
  auto *result = clang::VarDecl::Create(context, import, where, where, &context.Idents.get("result"),
                                        type->isVoidType() ? context.CharTy : type, nullptr, clang::SC_None);
  SmallVector<clang::VarDecl *> variables{result};
  append_range(variables, import->parameters());
  clang::FunctionDecl *thunk = declare_thunk(function);
  const auto addresses = map_to_vector(variables, [&](clang::VarDecl *variable) -> clang::Expr * {
    return clang::UnaryOperator::Create(context, refer(context, *variable, clang::VK_LValue), clang::UO_AddrOf,
                                        context.getPointerType(variable->getType()), clang::VK_PRValue,
                                        clang::OK_Ordinary, where, false, {});
  });
  clang::Expr *value =
      type->isVoidType() ? nullptr
                         : convert(context, refer(context, *result, clang::VK_LValue), type, clang::CK_LValueToRValue);
  import->setBody(clang::CompoundStmt::Create(context,
                                              {new (context) clang::DeclStmt(clang::DeclGroupRef(result), where, where),
                                               call_with(*thunk, addresses, context.VoidTy),
                                               clang::ReturnStmt::Create(context, where, value, nullptr)},
                                              {}, where, where));
  return import;
}

} // namespace oclcc

// How a struct or a complex number is passed depends on the processor, and only clang knows it. Generated code
// therefore calls such functions through a thunk that takes everything by address.
#include "frontend/c/steps.hpp"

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
  return type->isPointerType() ? context.VoidPtrTy : type.getAtomicUnqualifiedType();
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
  return plain || function.isVariadic() ? "" : "__oclkit_thunk_" + function.getNameAsString();
}

clang::FunctionDecl *make_thunk(clang::FunctionDecl &function) {
  clang::ASTContext &context = function.getASTContext();
  const clang::SourceLocation where = function.getLocation();
  SmallVector<clang::QualType> types{context.getPointerType(stored_type(context, function.getReturnType()))};
  for (const clang::ParmVarDecl *parameter : function.parameters())
    types.push_back(context.getPointerType(stored_type(context, parameter->getType())));
  auto *thunk = clang::FunctionDecl::Create(
      context, context.getTranslationUnitDecl(), where, where, &context.Idents.get(thunk_name(function)),
      context.getFunctionType(context.VoidTy, types, {}), nullptr, clang::SC_None);
  SmallVector<clang::ParmVarDecl *> pointers;
  for (const clang::QualType type : types)
    pointers.push_back(
        clang::ParmVarDecl::Create(context, thunk, where, where, nullptr, type, nullptr, clang::SC_None, nullptr));
  thunk->setParams(pointers);

  SmallVector<clang::Expr *> arguments;
  for (clang::ParmVarDecl *pointer : drop_begin(pointers)) {
    clang::Expr *value = convert(context, dereference(context, *pointer), pointer->getType()->getPointeeType(),
                                 clang::CK_LValueToRValue);
    arguments.push_back(function.hasWrittenPrototype() ? value : promote(context, value));
  }
  clang::Expr *callee = convert(context, refer(context, function, clang::VK_PRValue),
                                context.getPointerType(function.getType()), clang::CK_FunctionToPointerDecay);
  const clang::QualType result = types[0]->getPointeeType();
  clang::Expr *call = clang::CallExpr::Create(context, callee, arguments, result, clang::VK_PRValue, where, {});
  if (!result->isVoidType())
    call = clang::BinaryOperator::Create(context, dereference(context, *pointers[0]), call, clang::BO_Assign, result,
                                         clang::VK_PRValue, clang::OK_Ordinary, where, {});
  thunk->setBody(clang::CompoundStmt::Create(context, {call}, {}, where, where));
  thunk->setImplicit();
  thunk->addAttr(clang::WeakAttr::CreateImplicit(context));
  if (const auto *target = function.getAttr<clang::TargetAttr>()) thunk->addAttr(target->clone(context));
  return thunk;
}

} // namespace oclcc

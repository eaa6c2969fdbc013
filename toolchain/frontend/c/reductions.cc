#include "frontend/c/reductions.hpp"

#include "frontend/c/steps.hpp"
#include "frontend/classes.hpp"
#include "frontend/describe.hpp"
#include "link/reductions.hpp"

#include <clang/Sema/Initialization.h>
#include <clang/Sema/Sema.h>

namespace oclcc {
namespace {

class CustomReduction {
public:
  CustomReduction(clang::Sema &sema, const clang::ParmVarDecl &parameter, const clang::CallExpr &mark)
      : sema_(sema), context_(sema.getASTContext()), parameter_(parameter), mark_(const_cast<clang::CallExpr &>(mark)),
        where_(parameter.getLocation()), name_(parameter.getNameAsString()),
        type_(context_.getBaseElementType(context_.getAdjustedParameterType(type_in_c(parameter))->getPointeeType())
                  .getUnqualifiedType()) {}

  SmallVector<clang::FunctionDecl *> make(const std::string &thunks) {
    if (mark_.getNumArgs() != 2) return refuse(mark_, "takes a function and an identity"), Thunks();
    clang::FunctionDecl *function = find_function();
    clang::Expr *identity = function ? convert_identity() : nullptr;
    if (!identity) return {};
    // An attribute does not make clang instantiate the templates that it names.
    sema_.MarkFunctionReferenced(where_, function);
    sema_.MarkDeclarationsReferencedInExpr(identity);
    sema_.PerformPendingInstantiations();

    clang::FunctionDecl *start = declare(start_thunk + thunks, 1), *combine = declare(combine_thunk + thunks, 2);
    define(*start,
           sema_.MaybeCreateExprWithCleanups(clang::BinaryOperator::Create(
               context_, pass(*start, 0, true), identity, clang::BO_Assign, type_,
               sema_.getLangOpts().CPlusPlus ? clang::VK_LValue : clang::VK_PRValue, clang::OK_Ordinary, where_, {})));
    SmallVector<clang::Expr *> arguments;
    for (const unsigned position : {0, 1})
      arguments.push_back(pass(*combine, position, function->getParamDecl(position)->getType()->isReferenceType()));
    clang::Expr *callee =
        read(*function, context_.getPointerType(function->getType()), clang::CK_FunctionToPointerDecay);
    define(*combine,
           clang::CallExpr::Create(context_, callee, arguments, context_.VoidTy, clang::VK_PRValue, where_, {}));
    return {start, combine};
  }

private:
  using Thunks = SmallVector<clang::FunctionDecl *>;

  void refuse(const clang::Expr &part, const Twine &problem) {
    clang::DiagnosticsEngine &engine = context_.getDiagnostics();
    engine.Report(context_.getSourceManager().getFileLoc(part.getExprLoc()),
                  engine.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
        << ("the OCL_REDUCE of '" + name_ + "' " + problem).str();
  }

  clang::FunctionDecl *find_function() {
    clang::FunctionDecl *function = reducing_function(parameter_);
    const auto points_to_type = [&](const clang::ParmVarDecl *parameter) {
      const clang::QualType pointee = parameter->getType()->getPointeeType();
      // `double into[3]` is a pointer too, but means more than one element.
      return !pointee.isNull() && context_.hasSameUnqualifiedType(pointee, type_) &&
             !parameter->getOriginalType()->isArrayType();
    };
    if (function && function->getReturnType()->isVoidType() && function->getNumParams() == 2 &&
        !function->isVariadic() && all_of(function->parameters(), points_to_type) &&
        !function->getParamDecl(0)->getType()->getPointeeType().isConstQualified())
      return function;
    const std::string type = type_.getAsString(context_.getPrintingPolicy());
    refuse(*mark_.getArg(0),
           "must name a function such as 'void combine(" + type + " *into, const " + type + " *from)'");
    return nullptr;
  }

  clang::Expr *convert_identity() {
    clang::Expr *given = mark_.getArg(1)->IgnoreImplicit();
    const clang::VarDecl *changing = nullptr;
    walk(given, [&](const clang::Stmt &part) {
      const auto *reference = dyn_cast<clang::DeclRefExpr>(&part);
      const auto *variable = reference ? dyn_cast<clang::VarDecl>(reference->getDecl()) : nullptr;
      if (variable && (variable->hasLocalStorage() || !variable->getType().isConstant(context_))) changing = variable;
    });
    if (changing)
      return refuse(*given, "has an identity that depends on '" + changing->getName() +
                                "', which is not a constant outside the kernel"),
             nullptr;
    const clang::ExprResult converted = sema_.PerformCopyInitialization(
        clang::InitializedEntity::InitializeParameter(context_, type_, false), given->getExprLoc(), given);
    return converted.isUsable() ? converted.get() : nullptr;
  }

  clang::FunctionDecl *declare(const std::string &name, unsigned count) {
    clang::DeclContext *scope = scope_of_c(context_);
    const SmallVector<clang::QualType> types(count, context_.getPointerType(type_));
    auto *thunk =
        clang::FunctionDecl::Create(context_, scope, where_, where_, &context_.Idents.get(name),
                                    context_.getFunctionType(context_.VoidTy, types, {}), nullptr, clang::SC_None);
    thunk->setParams(map_to_vector(types, [&](clang::QualType type) {
      return clang::ParmVarDecl::Create(context_, thunk, where_, where_, nullptr, type, nullptr, clang::SC_None,
                                        nullptr);
    }));
    thunk->setImplicit();
    thunk->addAttr(clang::WeakAttr::CreateImplicit(context_));
    return thunk;
  }

  void define(clang::FunctionDecl &thunk, clang::Expr *body) {
    thunk.setBody(clang::CompoundStmt::Create(context_, {body}, {}, where_, where_));
  }

  clang::Expr *read(clang::ValueDecl &declaration, clang::QualType type, clang::CastKind kind) {
    clang::Expr *name = clang::DeclRefExpr::Create(context_, {}, {}, &declaration, false, where_, declaration.getType(),
                                                   clang::VK_LValue);
    return clang::ImplicitCastExpr::Create(context_, type, kind, name, nullptr, clang::VK_PRValue, {});
  }

  /// A thunk's parameter, or with `as_object` what that points to.
  clang::Expr *pass(clang::FunctionDecl &thunk, unsigned position, bool as_object) {
    clang::ParmVarDecl &pointer = *thunk.getParamDecl(position);
    clang::Expr *address = read(pointer, pointer.getType(), clang::CK_LValueToRValue);
    if (!as_object) return address;
    return clang::UnaryOperator::Create(context_, address, clang::UO_Deref, type_, clang::VK_LValue, clang::OK_Ordinary,
                                        where_, false, {});
  }

  clang::Sema &sema_;
  clang::ASTContext &context_;
  const clang::ParmVarDecl &parameter_;
  clang::CallExpr &mark_;
  const clang::SourceLocation where_;
  const std::string name_;
  const clang::QualType type_;
};

} // namespace

SmallVector<clang::FunctionDecl *> make_reduction_thunks(clang::Sema &sema, const clang::FunctionDecl &kernel,
                                                         StringRef symbol) {
  SmallVector<clang::FunctionDecl *> thunks;
  for (const auto &[position, parameter] : enumerate(kernel.parameters()))
    if (const clang::CallExpr *mark = mark_arguments(*parameter, "custom");
        mark && !parameter->getType()->getPointeeType().isNull())
      append_range(thunks, CustomReduction(sema, *parameter, *mark).make(thunks_name(symbol, position)));
  return thunks;
}

} // namespace oclcc

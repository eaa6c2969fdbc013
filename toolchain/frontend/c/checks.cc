// Mistakes that only the syntax tree of a C or C++ file shows.
#include "frontend/c/steps.hpp"

#include "frontend/classes.hpp"
#include "frontend/describe.hpp"

namespace oclcc {
namespace {

void report(const clang::Decl &about, clang::SourceLocation where, const Twine &message) {
  clang::DiagnosticsEngine &engine = about.getASTContext().getDiagnostics();
  engine.Report(where, engine.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0")) << message.str();
}

const clang::ValueDecl *named_by(const clang::Expr *expression) {
  const auto *reference = dyn_cast<clang::DeclRefExpr>(expression->IgnoreParenImpCasts());
  return reference ? reference->getDecl() : nullptr;
}

/// Whether `variable` is in the expression, or in the initialiser of a local variable that is.
bool mentions(const clang::Stmt *expression, const clang::VarDecl *variable, unsigned depth = 4) {
  bool found = false;
  walk(expression, [&](const clang::Stmt &statement) {
    const auto *reference = dyn_cast<clang::DeclRefExpr>(&statement);
    const auto *used = reference ? dyn_cast<clang::VarDecl>(reference->getDecl()) : nullptr;
    if (used && !found)
      found =
          used == variable || (depth > 0 && used->isLocalVarDecl() && mentions(used->getInit(), variable, depth - 1));
  });
  return found;
}

/// Whether the expression is `variable` plus or minus other things, so that it steps by one as `variable` does.
bool steps_with(const clang::Expr *expression, const clang::VarDecl *variable, unsigned depth = 4) {
  if (!expression) return false;
  expression = expression->IgnoreParenCasts();
  if (const auto *sum = dyn_cast<clang::BinaryOperator>(expression))
    return sum->isAdditiveOp() &&
           (steps_with(sum->getLHS(), variable, depth) || steps_with(sum->getRHS(), variable, depth));
  const auto *used = dyn_cast_or_null<clang::VarDecl>(named_by(expression));
  return used == variable ||
         (used && depth > 0 && used->isLocalVarDecl() && steps_with(used->getInit(), variable, depth - 1));
}

void check_reduction(const clang::FunctionDecl &function, const clang::ParmVarDecl &parameter) {
  const std::string name = parameter.getNameAsString();
  if (reduction_marks(parameter).size() > 1)
    report(parameter, parameter.getLocation(), "'" + name + "' can be only one kind of reduction");
  const auto check_offset = [&](const clang::Expr *base, const clang::Expr *offset) {
    if (named_by(base) != &parameter || parameter.getOriginalType()->isArrayType() || has_mark(parameter, "length"))
      return;
    if (const auto position = offset->getIntegerConstantExpr(function.getASTContext());
        !position || !position->isZero())
      report(parameter, offset->getExprLoc(),
             "the reduction '" + name + "' is one value; to index it, declare its size, as in '" + name +
                 "[64]', or with OCL_LENGTH");
  };
  walk(function.getBody(), [&](const clang::Stmt &statement) {
    if (const auto *subscript = dyn_cast<clang::ArraySubscriptExpr>(&statement))
      check_offset(subscript->getBase(), subscript->getIdx());
    if (const auto *sum = dyn_cast<clang::BinaryOperator>(&statement); sum && sum->getOpcode() == clang::BO_Add)
      check_offset(sum->getLHS(), sum->getRHS());
  });
}

void refuse_reduction_marks(const clang::Decl &declaration) {
  if (const auto *named = dyn_cast<clang::NamedDecl>(&declaration); named && !reduction_marks(*named).empty())
    report(*named, named->getLocation(),
           "'" + named->getNameAsString() + "' cannot be a reduction: only a kernel's parameter can");
}

void check_function(const clang::FunctionDecl &function) {
  if (has_mark(*function.getMostRecentDecl(), "kernel") && !function.isExternallyVisible())
    report(function, function.getLocation(),
           "the kernel '" + source_name_of(function) + "' cannot be static" +
               (function.getStorageClass() == clang::SC_Static
                    ? ""
                    : ", nor in an unnamed namespace, nor take a local type"));
  for (const clang::ParmVarDecl *parameter : function.parameters()) {
    if (!reduction_marks(*parameter).empty()) check_reduction(function, *parameter);
    if (has_mark(*parameter, "length") && !parameter->getOriginalType()->isPointerType())
      report(*parameter, parameter->getLocation(), "OCL_LENGTH is for pointers");
  }
  walk(function.getBody(), [](const clang::Stmt &statement) {
    if (const auto *declarations = dyn_cast<clang::DeclStmt>(&statement))
      for (const clang::Decl *local : declarations->decls()) {
        refuse_reduction_marks(*local);
        if (has_mark(*local, "export") && !local->isLocalExternDecl())
          report(*local, local->getLocation(), "OCL_EXPORT is for variables outside functions");
      }
  });
}

} // namespace

void check_marks(clang::ASTContext &context) {
  each_declaration(*context.getTranslationUnitDecl(), [](const clang::Decl &one) {
    const clang::Decl *declaration = &one;
    const auto *function = dyn_cast<clang::FunctionDecl>(declaration);
    const auto *variable = dyn_cast<clang::VarDecl>(declaration);
    if (function && function->doesThisDeclarationHaveABody()) check_function(*function);
    refuse_reduction_marks(*declaration);
    if (has_mark(*declaration, "kernel") && !function)
      report(*declaration, declaration->getLocation(), "OCL_KERNEL is for functions");
    if (has_mark(*declaration, "export") && (!variable || !variable->isExternallyVisible() || variable->getTLSKind()))
      report(*declaration, declaration->getLocation(),
             "OCL_EXPORT is for global variables that are neither static nor thread-local");
  });
}

clang::SourceLocation find_strided_access(const clang::FunctionDecl &function) {
  if (function.getNumParams() < 2) return {};
  const clang::ParmVarDecl *fastest = function.getParamDecl(0);
  // Which parameters --entry will make indices is not known yet.
  const auto slower = function.parameters()
                          .slice(1)
                          .take_front(has_mark(*function.getMostRecentDecl(), "kernel") ? 2 : 1)
                          .take_while([&](const auto *next) { return next->getType() == fastest->getType(); });
  clang::SourceLocation first;
  int balance = 0;
  walk(function.getBody(), [&](const clang::Stmt &statement) {
    const auto *last = dyn_cast<clang::ArraySubscriptExpr>(&statement);
    if (!last || last->getType()->isArrayType()) return;
    bool in_outer = false;
    const clang::Expr *base = last->getBase()->IgnoreParenImpCasts();
    for (; isa<clang::ArraySubscriptExpr>(base) && base->getType()->isArrayType();
         base = cast<clang::ArraySubscriptExpr>(base)->getBase()->IgnoreParenImpCasts())
      in_outer |= mentions(cast<clang::ArraySubscriptExpr>(base)->getIdx(), fastest);
    const clang::Expr *inner = last->getIdx();
    const auto is_used = [&](const clang::VarDecl *index) { return mentions(last, index); };
    const auto is_innermost = [&](const clang::VarDecl *index) { return steps_with(inner, index); };
    if (is_innermost(fastest)) {
      balance -= any_of(slower, is_used);
    } else if ((in_outer || mentions(inner, fastest)) && any_of(slower, is_innermost)) {
      ++balance;
      if (first.isInvalid()) first = last->getBeginLoc();
    }
  });
  return balance > 0 ? first : clang::SourceLocation();
}

} // namespace oclcc

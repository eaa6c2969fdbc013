#include "frontend/checks.hpp"

#include "frontend/describe.hpp"

namespace oclcc {
namespace {

using Level = clang::DiagnosticsEngine::Level;

void report(const clang::Decl &about, clang::SourceLocation where, Level level, const Twine &message) {
  clang::DiagnosticsEngine &engine = about.getASTContext().getDiagnostics();
  if (level == Level::Warning && engine.getIgnoreAllWarnings()) return;
  engine.Report(where, engine.getCustomDiagID(level, "%0")) << message.str();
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

void check_reduction(const clang::FunctionDecl &function, const clang::ParmVarDecl &parameter) {
  const clang::ASTContext &context = function.getASTContext();
  const std::string name = parameter.getNameAsString();
  const bool single = !parameter.getOriginalType()->isArrayType();
  walk(function.getBody(), [&](const clang::Stmt &statement) {
    if (const auto *subscript = dyn_cast<clang::ArraySubscriptExpr>(&statement)) {
      const auto position = subscript->getIdx()->getIntegerConstantExpr(context);
      if (single && named_by(subscript->getBase()) == &parameter && !(position && position->isZero()))
        report(parameter, subscript->getExprLoc(), Level::Error,
               "the reduction '" + name + "' is one value; to index it, declare its size, as in '" + name + "[64]'");
    }
    const auto *assignment = dyn_cast<clang::BinaryOperator>(&statement);
    if (!assignment || assignment->getOpcode() != clang::BO_Assign || !has_mark(parameter, "sum")) return;
    const auto *target = dyn_cast<clang::UnaryOperator>(assignment->getLHS()->IgnoreParens());
    if (target && named_by(target->getSubExpr()) == &parameter && !mentions(assignment->getRHS(), &parameter))
      report(parameter, assignment->getExprLoc(), Level::Error,
             "assigning to the sum '" + name + "' would lose what other indices have added; use +=");
  });
}

void check_function(const clang::FunctionDecl &function) {
  const bool kernel = has_mark(*function.getMostRecentDecl(), "kernel");
  if (kernel && !function.isExternallyVisible())
    report(function, function.getLocation(), Level::Error, "the kernel '" + function.getName() + "' cannot be static");
  for (const clang::ParmVarDecl *parameter : function.parameters())
    if (kernel && (has_mark(*parameter, "sum") || has_mark(*parameter, "min") || has_mark(*parameter, "max")))
      check_reduction(function, *parameter);
  walk(function.getBody(), [](const clang::Stmt &statement) {
    if (const auto *declarations = dyn_cast<clang::DeclStmt>(&statement))
      for (const clang::Decl *local : declarations->decls())
        if (has_mark(*local, "export") && !local->isLocalExternDecl())
          report(*local, local->getLocation(), Level::Error, "OCL_EXPORT is for variables outside functions");
  });
}

} // namespace

void check_marks(clang::ASTContext &context) {
  for (const clang::Decl *declaration : context.getTranslationUnitDecl()->decls()) {
    const auto *function = dyn_cast<clang::FunctionDecl>(declaration);
    const auto *variable = dyn_cast<clang::VarDecl>(declaration);
    if (function && function->doesThisDeclarationHaveABody()) check_function(*function);
    if (has_mark(*declaration, "kernel") && !function)
      report(*declaration, declaration->getLocation(), Level::Error, "OCL_KERNEL is for functions");
    if (has_mark(*declaration, "export") && (!variable || !variable->isExternallyVisible() || variable->getTLSKind()))
      report(*declaration, declaration->getLocation(), Level::Error,
             "OCL_EXPORT is for global variables that are neither static nor thread-local");
  }
}

clang::SourceLocation find_strided_access(const clang::FunctionDecl &function) {
  if (function.getNumParams() < 2) return {};
  const clang::ParmVarDecl *fastest = function.getParamDecl(0);
  const auto slower = function.parameters().slice(1).take_front(2);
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
    if (mentions(last->getIdx(), fastest)) {
      balance -= base != last->getBase()->IgnoreParenImpCasts();
    } else if (in_outer && any_of(slower, [&](const auto *index) { return mentions(last->getIdx(), index); })) {
      ++balance;
      if (first.isInvalid()) first = last->getBeginLoc();
    }
  });
  return balance > 0 ? first : clang::SourceLocation();
}

} // namespace oclcc

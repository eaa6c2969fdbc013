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

/// The array or pointer that `*p` or `p[i][j]` is an element of.
const clang::ValueDecl *owner_of(const clang::Expr *element) {
  element = element->IgnoreParenImpCasts();
  if (const auto *subscript = dyn_cast<clang::ArraySubscriptExpr>(element)) return owner_of(subscript->getBase());
  const auto *unary = dyn_cast<clang::UnaryOperator>(element);
  return unary && unary->getOpcode() == clang::UO_Deref ? owner_of(unary->getSubExpr()) : named_by(element);
}

int count_reduction_marks(const clang::Decl &declaration) {
  return has_mark(declaration, "sum") + has_mark(declaration, "min") + has_mark(declaration, "max");
}

void check_reduction(const clang::FunctionDecl &function, const clang::ParmVarDecl &parameter) {
  const std::string name = parameter.getNameAsString();
  if (count_reduction_marks(parameter) > 1)
    report(parameter, parameter.getLocation(), Level::Error,
           "'" + name + "' can be only one of OCL_SUM, OCL_MIN and OCL_MAX");
  const auto check_offset = [&](const clang::Expr *base, const clang::Expr *offset) {
    if (named_by(base) != &parameter || parameter.getOriginalType()->isArrayType()) return;
    if (const auto position = offset->getIntegerConstantExpr(function.getASTContext());
        !position || !position->isZero())
      report(parameter, offset->getExprLoc(), Level::Error,
             "the reduction '" + name + "' is one value; to index it, declare its size, as in '" + name + "[64]'");
  };
  walk(function.getBody(), [&](const clang::Stmt &statement) {
    if (const auto *subscript = dyn_cast<clang::ArraySubscriptExpr>(&statement))
      check_offset(subscript->getBase(), subscript->getIdx());
    const auto *binary = dyn_cast<clang::BinaryOperator>(&statement);
    if (!binary) return;
    if (binary->getOpcode() == clang::BO_Add) check_offset(binary->getLHS(), binary->getRHS());
    if (!has_mark(parameter, "sum") || named_by(binary->getLHS()) || owner_of(binary->getLHS()) != &parameter) return;
    if (binary->getOpcode() == clang::BO_Assign && !mentions(binary->getRHS(), &parameter))
      report(parameter, binary->getExprLoc(), Level::Error,
             "assigning to the sum '" + name + "' would lose what other indices have added; use +=");
    if (is_contained({clang::BO_MulAssign, clang::BO_DivAssign, clang::BO_RemAssign}, binary->getOpcode()))
      report(parameter, binary->getExprLoc(), Level::Error,
             "an index sees only a part of the sum '" + name + "', so it can only add to it; use +=");
  });
}

/// What `statement` changes with an operator such as += or ++, or with `plain` also with =.
const clang::Expr *updated_by(const clang::Stmt &statement, bool plain = false) {
  if (const auto *binary = dyn_cast<clang::BinaryOperator>(&statement))
    return (plain ? binary->isAssignmentOp() : binary->isCompoundAssignmentOp()) ? binary->getLHS() : nullptr;
  const auto *unary = dyn_cast<clang::UnaryOperator>(&statement);
  return unary && (unary->isIncrementDecrementOp() || (plain && unary->getOpcode() == clang::UO_AddrOf))
             ? unary->getSubExpr()
             : nullptr;
}

/// Only what is certain: `*p += x` or `global += x`, which every index runs.
void warn_of_races(const clang::FunctionDecl &kernel) {
  if (kernel.param_empty() || kernel.getParamDecl(0)->getType().getUnqualifiedType().getAsString() != "ocl_index")
    return;
  SmallPtrSet<const clang::Decl *, 8> moved;
  walk(kernel.getBody(), [&](const clang::Stmt &statement) {
    if (const clang::Expr *target = updated_by(statement, true)) moved.insert(named_by(target));
  });
  for (const clang::Stmt *statement : kernel.getBody()->children()) {
    bool leaves = false;
    walk(statement, [&](const clang::Stmt &inner) { leaves |= isa<clang::ReturnStmt, clang::GotoStmt>(inner); });
    if (leaves) return;
    const clang::Expr *target = updated_by(*statement);
    if (!target || target->getType()->isAtomicType()) continue;
    const auto *pointee = dyn_cast<clang::UnaryOperator>(target->IgnoreParens());
    const auto *variable = dyn_cast_or_null<clang::VarDecl>(named_by(pointee ? pointee->getSubExpr() : target));
    if (variable &&
        (pointee ? isa<clang::ParmVarDecl>(variable) && !moved.count(variable) && count_reduction_marks(*variable) == 0
                 : variable->hasGlobalStorage() && !variable->getTLSKind()))
      report(kernel, target->getExprLoc(), Level::Warning,
             Twine("every index updates '") + (pointee ? "*" : "") + variable->getName() +
                 "' at the same time, so updates will be lost; use an OCL_SUM parameter, or <stdatomic.h>");
  }
}

void refuse_reduction_marks(const clang::Decl &declaration) {
  if (const auto *named = dyn_cast<clang::NamedDecl>(&declaration); named && count_reduction_marks(*named) != 0)
    report(*named, named->getLocation(), Level::Error,
           "'" + named->getName() + "' cannot be a reduction: only a kernel's parameter can");
}

void check_function(const clang::FunctionDecl &function) {
  if (has_mark(*function.getMostRecentDecl(), "kernel") && !function.isExternallyVisible())
    report(function, function.getLocation(), Level::Error, "the kernel '" + function.getName() + "' cannot be static");
  if (has_mark(*function.getMostRecentDecl(), "kernel")) warn_of_races(function);
  for (const clang::ParmVarDecl *parameter : function.parameters())
    if (count_reduction_marks(*parameter) != 0) check_reduction(function, *parameter);
  walk(function.getBody(), [](const clang::Stmt &statement) {
    if (const auto *declarations = dyn_cast<clang::DeclStmt>(&statement))
      for (const clang::Decl *local : declarations->decls()) {
        refuse_reduction_marks(*local);
        if (has_mark(*local, "export") && !local->isLocalExternDecl())
          report(*local, local->getLocation(), Level::Error, "OCL_EXPORT is for variables outside functions");
      }
  });
}

} // namespace

void check_marks(clang::ASTContext &context) {
  for (const clang::Decl *declaration : context.getTranslationUnitDecl()->decls()) {
    const auto *function = dyn_cast<clang::FunctionDecl>(declaration);
    const auto *variable = dyn_cast<clang::VarDecl>(declaration);
    if (function && function->doesThisDeclarationHaveABody()) check_function(*function);
    refuse_reduction_marks(*declaration);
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

#include "frontend/c/regions.hpp"

#include "frontend/c/pragmas.hpp"
#include "frontend/describe.hpp"

#include <clang/AST/DeclOpenMP.h>
#include <clang/AST/ExprOpenMP.h>
#include <clang/AST/StmtCXX.h>
#include <clang/AST/StmtOpenMP.h>

namespace oclcc {
namespace {

using Directive = clang::OMPExecutableDirective;
using directives::Shape;

/// Whether `inner` carries on what a combined directive would say, when it is all that `outer` holds.
bool continues(clang::OpenMPDirectiveKind outer, clang::OpenMPDirectiveKind inner) {
  if (clang::isOpenMPLoopDirective(outer)) return false;
  if (outer == omp::OMPD_target)
    return clang::isOpenMPNestingTeamsDirective(inner) ||
           is_contained(
               {omp::OMPD_parallel, omp::OMPD_parallel_for, omp::OMPD_parallel_for_simd, omp::OMPD_parallel_loop},
               inner);
  if (clang::isOpenMPTeamsDirective(outer))
    return clang::isOpenMPNestingDistributeDirective(inner) || inner == omp::OMPD_loop;
  return is_contained({omp::OMPD_for, omp::OMPD_for_simd, omp::OMPD_loop}, inner);
}

SmallVector<Directive *> outermost_directives(Directive &target) {
  SmallVector<Directive *> chain{&target};
  for (;;) {
    auto *inner = dyn_cast<Directive>(chain.back()->getRawStmt()->IgnoreContainers(true));
    if (!inner || !continues(chain.back()->getDirectiveKind(), inner->getDirectiveKind())) return chain;
    chain.push_back(inner);
  }
}

const clang::VarDecl *variable_in(const clang::Expr *item) {
  const auto *name = dyn_cast<clang::DeclRefExpr>(item->IgnoreParenImpCasts());
  return name && !isa<clang::OMPCapturedExprDecl>(name->getDecl()) ? dyn_cast<clang::VarDecl>(name->getDecl())
                                                                   : nullptr;
}

template <class Clause> bool lists(ArrayRef<Directive *> chain, const clang::VarDecl *variable) {
  return any_of(chain, [&](const Directive *directive) {
    return any_of(directive->getClausesOfKind<Clause>(), [&](const Clause *clause) {
      return any_of(clause->children(),
                    [&](const clang::Stmt *item) { return variable_in(cast<clang::Expr>(item)) == variable; });
    });
  });
}

std::optional<format::Role> role_of(clang::DeclarationName name, const format::Type &type) {
  using format::Role;
  if (name.isIdentifier())
    return name.getAsString() == "min"   ? Role::min
           : name.getAsString() == "max" ? std::optional(Role::max)
                                         : std::nullopt;
  const bool is_whole = type.is_integer() || type.kind == format::TypeKind::bool_;
  switch (name.getCXXOverloadedOperator()) {
  case clang::OO_Plus:
  case clang::OO_Minus: return Role::sum;
  case clang::OO_Star: return Role::product;
  case clang::OO_Caret: return Role::xor_;
  case clang::OO_Amp:
  case clang::OO_AmpAmp: return is_whole ? std::optional(Role::and_) : std::nullopt;
  case clang::OO_Pipe:
  case clang::OO_PipePipe: return is_whole ? std::optional(Role::or_) : std::nullopt;
  default: return std::nullopt;
  }
}

class ShapeReader {
public:
  ShapeReader(ArrayRef<Directive *> chain, clang::ASTContext &context) : chain_(chain), context_(context) {}

  Shape read() {
    const auto has = [&](bool (*is)(clang::OpenMPDirectiveKind)) {
      return any_of(chain_, [&](const Directive *directive) { return is(directive->getDirectiveKind()); });
    };
    shape_.has_teams = has(clang::isOpenMPTeamsDirective);
    shape_.has_threads = has(clang::isOpenMPParallelDirective) || has(clang::isOpenMPGenericLoopDirective);
    shape_.is_loop = has(clang::isOpenMPLoopDirective) && (shape_.has_teams || has(clang::isOpenMPParallelDirective));
    if (!shape_.has_teams && !shape_.is_loop) return shape_;
    for (Directive *directive : chain_)
      for (clang::OMPClause *const &clause : directive->clauses()) read(const_cast<clang::OMPClause *&>(clause));
    note_inner_reductions(chain_.back()->getRawStmt());
    return shape_;
  }

private:
  void note_inner_reductions(const clang::Stmt *code) {
    walk(code, [&](const clang::Stmt &statement) {
      const auto *inner = dyn_cast<Directive>(&statement);
      if (!inner || inner->isStandaloneDirective()) return;
      for (const auto *clause : inner->getClausesOfKind<clang::OMPReductionClause>())
        for (const clang::Stmt *item : clause->children())
          if (const clang::VarDecl *variable = variable_in(cast<clang::Expr>(item));
              variable && !lists<clang::OMPReductionClause>(chain_, variable) &&
              !lists<clang::OMPPrivateClause>(chain_, variable) &&
              chain_[0]->getCapturedStmt(omp::OMPD_target)->capturesVariable(variable))
            shape_.reduced_inside.push_back(variable->getName().str());
      if (isa<clang::CapturedStmt>(inner->getAssociatedStmt())) note_inner_reductions(inner->getRawStmt());
    });
  }

  void read(clang::OMPClause *&clause) {
    shape_.has_limits |=
        isa<clang::OMPNumTeamsClause, clang::OMPThreadLimitClause, clang::OMPNumThreadsClause, clang::OMPIfClause>(
            clause);
    if (isa<clang::OMPLinearClause>(clause)) shape_.why_serial = "it has a 'linear' clause";
    if (isa<clang::OMPLastprivateClause>(clause))
      for (const clang::Stmt *item : clause->children())
        if (lists<clang::OMPFirstprivateClause>(chain_.take_back(), variable_in(cast<clang::Expr>(item))))
          shape_.why_serial = "a variable is both 'firstprivate' and 'lastprivate'";
    const auto *reduction = dyn_cast<clang::OMPReductionClause>(clause);
    if (!reduction) return;
    if (!is_contained({clang::OMPC_REDUCTION_unknown, clang::OMPC_REDUCTION_default}, reduction->getModifier()))
      return void(shape_.why_serial = "its reduction has a modifier");
    bool has_array = false;
    for (const auto &[item, operation] : zip(reduction->children(), reduction->reduction_ops())) {
      const auto *call = dyn_cast<clang::CallExpr>(operation);
      if (call && isa<clang::OpaqueValueExpr>(call->getCallee()))
        return void(shape_.why_serial = "it has a reduction from 'declare reduction'");
      const std::optional<Shape::Reduced> reduced = describe_item(cast<clang::Expr>(item), *reduction);
      if (!reduced) return;
      has_array |= reduced->count != 1 && !reduced->is_logical;
      if (none_of(shape_.reductions, [&](const Shape::Reduced &known) { return known.name == reduced->name; }))
        shape_.reductions.push_back(*reduced);
    }
    // The entry has a partial result of its own, and a private array for each iteration would cost more than the loop.
    if (has_array) clause = new (context_) clang::OMPMergeableClause;
  }

  std::optional<std::int64_t> constant(const clang::Expr *number) const {
    const std::optional<APSInt> value = number ? number->getIntegerConstantExpr(context_) : std::nullopt;
    return value ? value->tryExtValue() : std::nullopt;
  }

  std::optional<Shape::Reduced> describe_item(const clang::Expr *item, const clang::OMPReductionClause &clause) {
    const auto refuse = [&](const char *reason) { return shape_.why_serial = reason, std::nullopt; };
    item = item->IgnoreParenImpCasts();
    const clang::Expr *base = item, *first = nullptr;
    std::optional<std::int64_t> count = 1;
    if (const auto *section = dyn_cast<clang::ArraySectionExpr>(item)) {
      base = section->getBase(), first = section->getLowerBound();
      if (section->getColonLocFirst().isValid()) count = constant(section->getLength());
    } else if (const auto *element = dyn_cast<clang::ArraySubscriptExpr>(item)) {
      base = element->getBase(), first = element->getIdx();
    }
    const clang::VarDecl *variable = variable_in(base);
    if (!variable || (first && constant(first) != 0))
      return refuse("it reduces a member, or a part of an array that may not start at its first element");
    if (lists<clang::OMPPrivateClause>(chain_, variable) ||
        (base == item && lists<clang::OMPFirstprivateClause>(chain_.drop_front(), variable)))
      return refuse("it reduces a variable that is private too");
    clang::QualType type = variable->getType().getNonReferenceType();
    const bool is_behind_pointer = base != item && type->isPointerType();
    if (base != item)
      type = is_behind_pointer ? type->getPointeeType() : context_.getAsArrayType(type)->getElementType();
    const clang::QualType number = context_.getBaseElementType(type);
    if (!number->isArithmeticType()) return refuse("it reduces a class");
    const format::Type described = describe_number(context_, number);
    const std::optional<format::Role> role = role_of(clause.getNameInfo().getName(), described);
    if (!role) return refuse("it reduces numbers that are not integers with '&&' or '||'");
    if (count && type->isConstantSizeType())
      *count *= context_.getTypeSizeInChars(type) / context_.getTypeSizeInChars(number);
    else
      count = 0;
    const bool is_logical =
        is_contained({clang::OO_AmpAmp, clang::OO_PipePipe}, clause.getNameInfo().getName().getCXXOverloadedOperator());
    if (is_logical && *count == 0) return refuse("it reduces a section whose length varies with '&&' or '||'");
    return Shape::Reduced{variable->getName().str(), *role, described, *count, is_behind_pointer, is_logical};
  }

  ArrayRef<Directive *> chain_;
  clang::ASTContext &context_;
  Shape shape_;
};

clang::Stmt *&last_part_of(clang::Stmt &statement) {
  clang::Stmt **last = nullptr;
  for (clang::Stmt *&part : statement.children()) last = &part;
  return *last;
}

/// Where the statement is kept that runs for each iteration of a loop directive, or in each team of another.
clang::Stmt *&body_of(Directive &directive) {
  auto *loops = dyn_cast<clang::OMPLoopBasedDirective>(&directive);
  // A captured statement keeps its body after the values that it captures.
  if (!loops) return *reinterpret_cast<clang::Stmt **>(directive.getInnermostCapturedStmt()->capture_init_end());
  clang::Stmt *innermost = nullptr;
  clang::OMPLoopBasedDirective::doForAllLoops(directive.getRawStmt(), true, loops->getLoopsNumber(),
                                              [&](unsigned, clang::Stmt *loop) { return innermost = loop, false; });
  return last_part_of(*innermost);
}

} // namespace

void TargetRegions::mark(clang::Decl &declaration) {
  if (const auto *function = dyn_cast<clang::FunctionDecl>(&declaration); function && !function->isDependentContext())
    visit(function->getBody(), declaration.getASTContext());
  if (const auto *variable = dyn_cast<clang::VarDecl>(&declaration); variable && !variable->isTemplated())
    visit(variable->getInit(), declaration.getASTContext());
  if (auto *demand = dyn_cast<clang::OMPRequiresDecl>(&declaration))
    for (const clang::OMPClause *clause : demand->clauselists())
      if (isa<clang::OMPUnifiedSharedMemoryClause, clang::OMPReverseOffloadClause>(clause)) {
        clang::DiagnosticsEngine &diagnostics = declaration.getASTContext().getDiagnostics();
        diagnostics.Report(clause->getBeginLoc(), diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error,
                                                                              "'requires %0' is not supported"))
            << omp::getOpenMPClauseName(clause->getClauseKind());
      }
  if (isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::CXXRecordDecl>(declaration))
    for (clang::Decl *inner : cast<clang::DeclContext>(declaration).decls()) mark(*inner);
}

void TargetRegions::visit(const clang::Stmt *statement, clang::ASTContext &context) {
  if (!statement) return;
  // Each instance of a generic lambda comes as a function of its own. clang would crash on a region in the pattern.
  if (const auto *lambda = dyn_cast<clang::LambdaExpr>(statement); lambda && lambda->isGenericLambda())
    return void(last_part_of(*const_cast<clang::LambdaExpr *>(lambda)) =
                    new (context) clang::CompoundStmt(lambda->getEndLoc()));
  auto *directive = const_cast<Directive *>(dyn_cast<Directive>(statement));
  if (!directive)
    return void(for_each(statement->children(), [&](const clang::Stmt *child) { visit(child, context); }));
  if (!clang::isOpenMPTargetExecutionDirective(directive->getDirectiveKind()))
    return directive->isStandaloneDirective() ? void() : visit(directive->getRawStmt(), context);
  if (!marked_.insert(directive).second) return;
  const SmallVector<Directive *> chain = outermost_directives(*directive);
  const Shape &shape = shapes_.emplace_back(ShapeReader(chain, context).read());
  if (!shape.has_teams && !shape.is_loop) return;
  if (!marker_) marker_ = declare_marker(context);
  clang::Stmt *&body = body_of(*chain.back());
  clang::Stmt *marker = call_marker(*marker_, static_cast<int>(shapes_.size()) - 1, -1, nullptr, body->getBeginLoc());
  body = clang::CompoundStmt::Create(context, {marker, body}, {}, body->getBeginLoc(), body->getEndLoc());
}

void TargetRegions::apply(Module &module) const {
  for (CallBase *call : all_of_kind<CallBase>(module)) {
    if (const Function *callee = callee_of(*call); !callee || callee->getName() != directives::marker) continue;
    shapes_[cast<ConstantInt>(call->getArgOperand(0))->getZExtValue()].store_in(*call->getFunction());
    (isa<InvokeInst>(call) ? changeToCall(cast<InvokeInst>(call)) : call)->eraseFromParent();
  }
  if (Function *marker = module.getFunction(directives::marker)) marker->eraseFromParent();
}

} // namespace oclcc

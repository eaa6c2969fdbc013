#include "frontend/c/regions.hpp"

#include "frontend/c/pragmas.hpp"
#include "frontend/c/region_shape.hpp"
#include "frontend/describe.hpp"

#include <clang/AST/DeclOpenMP.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/ExprOpenMP.h>

namespace oclcc {

namespace {

void refuse(clang::ASTContext &context, clang::SourceLocation where, const char *problem) {
  clang::DiagnosticsEngine &diagnostics = context.getDiagnostics();
  diagnostics.Report(where, diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0")) << problem;
}

/// clang would copy other elements than those that are named.
void refuse_strides(const Directive &directive, clang::ASTContext &context) {
  for (const clang::OMPClause *clause : directive.clauses())
    for (const clang::Stmt *item : clause->children())
      walk(item, [&](const clang::Stmt &part) {
        const auto *section = dyn_cast<clang::ArraySectionExpr>(&part);
        const clang::Expr *stride = section ? section->getStride() : nullptr;
        if (stride &&
            !APSInt::isSameValue(stride->getIntegerConstantExpr(context).value_or(APSInt::get(0)), APSInt::get(1)))
          refuse(context, stride->getBeginLoc(), "a section with a stride is not supported; name a contiguous one");
      });
}

} // namespace

void TargetRegions::mark(clang::Decl &declaration) {
  if (const auto *function = dyn_cast<clang::FunctionDecl>(&declaration); function && !function->isDependentContext())
    visit(function->getBody(), declaration.getASTContext());
  if (const auto *variable = dyn_cast<clang::VarDecl>(&declaration); variable && !variable->isTemplated())
    visit(variable->getInit(), declaration.getASTContext());
  if (auto *demand = dyn_cast<clang::OMPRequiresDecl>(&declaration)) {
    for (const clang::OMPClause *clause : demand->clauselists())
      if (isa<clang::OMPUnifiedSharedMemoryClause>(clause)) {
        shares_memory_ = true;
      } else if (isa<clang::OMPReverseOffloadClause>(clause)) {
        refuse(declaration.getASTContext(), clause->getBeginLoc(), "'requires reverse_offload' is not supported");
      }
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
  refuse_strides(*directive, context);
  // clang's code would give the last iteration's value.
  for (const auto *clause : directive->getClausesOfKind<clang::OMPLastprivateClause>())
    if (clause->getKind() == clang::OMPC_LASTPRIVATE_conditional)
      refuse(context, clause->getBeginLoc(),
             "'lastprivate(conditional:)' is not supported; reduce the iteration's number with 'max'");
  // A task runs at once, so it has no use for the parts into which clang would split an untied one.
  for (clang::OMPClause *const &clause : directive->clauses())
    if (isa<clang::OMPUntiedClause>(clause))
      const_cast<clang::OMPClause *&>(clause) = new (context) clang::OMPMergeableClause;
  if (!directive->isStandaloneDirective()) visit(directive->getRawStmt(), context);
  if (!clang::isOpenMPTargetExecutionDirective(directive->getDirectiveKind()) || !marked_.insert(directive).second)
    return;
  const SmallVector<Directive *> chain = outermost_directives(*directive);
  const directives::Shape &shape = shapes_.emplace_back(read_shape(chain, context));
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
  if (shares_memory_)
    module.getOrInsertNamedMetadata(directives::shares_memory_mark)->addOperand(MDNode::get(module.getContext(), {}));
}

} // namespace oclcc

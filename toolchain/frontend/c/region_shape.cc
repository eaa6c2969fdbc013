#include "frontend/c/region_shape.hpp"

#include "frontend/describe.hpp"

#include <clang/AST/DeclOpenMP.h>
#include <clang/AST/ExprOpenMP.h>

namespace oclcc {
namespace {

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

bool is_zero(const clang::APValue &value) {
  using Kind = clang::APValue::ValueKind;
  const auto all = [](unsigned count, auto part) {
    return all_of(seq(count), [&](unsigned nth) { return is_zero(part(nth)); });
  };
  switch (value.getKind()) {
  case Kind::Int: return value.getInt().isZero();
  case Kind::Float: return value.getFloat().isPosZero();
  case Kind::ComplexFloat: return value.getComplexFloatReal().isPosZero() && value.getComplexFloatImag().isPosZero();
  case Kind::Array:
    return all(value.getArrayInitializedElts(), [&](unsigned nth) { return value.getArrayInitializedElt(nth); }) &&
           (!value.hasArrayFiller() || is_zero(value.getArrayFiller()));
  case Kind::Struct:
    return all(value.getStructNumBases(), [&](unsigned nth) { return value.getStructBase(nth); }) &&
           all(value.getStructNumFields(), [&](unsigned nth) { return value.getStructField(nth); });
  default: return false;
  }
}

/// Null if the operation is OpenMP's own.
const clang::OMPDeclareReductionDecl *declaration_of(const clang::Expr *operation) {
  const auto *call = dyn_cast<clang::CallExpr>(operation);
  const auto *callee = call ? dyn_cast<clang::OpaqueValueExpr>(call->getCallee()) : nullptr;
  const auto *name = callee ? dyn_cast<clang::DeclRefExpr>(callee->getSourceExpr()->IgnoreImpCasts()) : nullptr;
  return name ? dyn_cast<clang::OMPDeclareReductionDecl>(name->getDecl()) : nullptr;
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
    note_counters(*chain_.back());
    note_inner_directives(chain_.back()->getRawStmt());
    shape_.has_inner_loop = shape_.is_loop && !shape_.has_threads && has_inner_loop();
    return shape_;
  }

private:
  /// Whether it only gives values to scalars that belong to one iteration.
  bool is_preparation(const clang::Stmt *statement) const {
    if (const auto *declarations = dyn_cast<clang::DeclStmt>(statement))
      return all_of(declarations->decls(), [&](const clang::Decl *declaration) {
        const auto *variable = dyn_cast<clang::VarDecl>(declaration);
        return variable && variable->getType().getNonReferenceType()->isScalarType() &&
               !(variable->hasInit() && variable->getInit()->HasSideEffects(context_));
      });
    const auto *assignment = dyn_cast<clang::BinaryOperator>(statement);
    return assignment && assignment->getOpcode() == clang::BO_Assign &&
           !assignment->getRHS()->HasSideEffects(context_) && variable_in(assignment->getLHS()) &&
           lists<clang::OMPPrivateClause>(chain_, variable_in(assignment->getLHS()));
  }

  bool keeps_iterations_apart(const clang::OMPClause *clause) const {
    if (const auto *threads = dyn_cast<clang::OMPNumThreadsClause>(clause))
      return constant(threads->getNumThreads()) > 1;
    if (isa<clang::OMPReductionClause>(clause))
      return all_of(clause->children(), [&](const clang::Stmt *item) {
        const clang::VarDecl *variable = variable_in(cast<clang::Expr>(item));
        return variable && variable->getType().getNonReferenceType()->isScalarType() &&
               lists<clang::OMPReductionClause>(chain_, variable);
      });
    return isa<clang::OMPCollapseClause, clang::OMPScheduleClause, clang::OMPPrivateClause,
               clang::OMPFirstprivateClause, clang::OMPSharedClause, clang::OMPDefaultClause, clang::OMPSimdlenClause,
               clang::OMPOrderClause>(clause);
  }

  bool has_inner_loop() const {
    clang::Stmt *const body = body_of(*chain_.back());
    const auto *block = dyn_cast<clang::CompoundStmt>(body);
    const ArrayRef<clang::Stmt *> parts = block ? ArrayRef(block->body_begin(), block->body_end()) : ArrayRef(body);
    const auto *inner = parts.empty() ? nullptr : dyn_cast<Directive>(parts.back()->IgnoreContainers());
    return inner && !chain_.back()->hasClausesOfKind<clang::OMPLastprivateClause>() &&
           is_contained({omp::OMPD_parallel_for, omp::OMPD_parallel_for_simd, omp::OMPD_parallel_loop},
                        inner->getDirectiveKind()) &&
           all_of(parts.drop_back(), [&](const clang::Stmt *part) { return is_preparation(part); }) &&
           all_of(inner->clauses(), [&](const clang::OMPClause *clause) { return keeps_iterations_apart(clause); });
  }

  void note_counters(const Directive &directive) {
    shape_.has_signed_counters &= !directive.hasClausesOfKind<clang::OMPLinearClause>();
    if (const auto *loops = dyn_cast<clang::OMPLoopDirective>(&directive))
      for (const clang::Expr *counter : loops->counters())
        shape_.has_signed_counters &= counter->getType()->isSignedIntegerType();
  }

  void note_inner_directives(const clang::Stmt *code) {
    walk(code, [&](const clang::Stmt &statement) {
      const auto *inner = dyn_cast<Directive>(&statement);
      if (!inner || inner->isStandaloneDirective()) return;
      note_counters(*inner);
      for (const auto *clause : inner->getClausesOfKind<clang::OMPReductionClause>())
        for (const clang::Stmt *item : clause->children())
          if (const clang::VarDecl *variable = variable_in(cast<clang::Expr>(item));
              variable && !lists<clang::OMPReductionClause>(chain_, variable) &&
              !lists<clang::OMPPrivateClause>(chain_, variable) &&
              chain_[0]->getCapturedStmt(omp::OMPD_target)->capturesVariable(variable))
            shape_.reduced_inside.push_back(variable->getName().str());
      if (isa<clang::CapturedStmt>(inner->getAssociatedStmt())) note_inner_directives(inner->getRawStmt());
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
    bool has_array = false, is_only_updated = shape_.is_loop;
    for (const auto &[item, operation, copy] :
         zip(reduction->children(), reduction->reduction_ops(), reduction->privates())) {
      const std::optional<Shape::Reduced> reduced =
          describe_item(cast<clang::Expr>(item), *reduction, declaration_of(operation), *variable_in(copy));
      if (!reduced) return;
      has_array |= reduced->count != 1 && !reduced->is_logical && reduced->role != format::Role::custom;
      is_only_updated &=
          reduced->role == format::Role::min || reduced->role == format::Role::max || !is_assigned(reduced->name);
      const auto known =
          find_if(shape_.reductions, [&](const Shape::Reduced &one) { return one.name == reduced->name; });
      if (known == shape_.reductions.end())
        shape_.reductions.push_back(*reduced);
      else if (std::tie(known->role, known->first, known->count) !=
               std::tie(reduced->role, reduced->first, reduced->count))
        shape_.why_serial = "it reduces two parts of one array";
    }
    // The entry has a partial result of its own, and a private array for each iteration would cost more than the loop.
    if (has_array && is_only_updated) clause = new (context_) clang::OMPMergeableClause;
  }

  /// Whether the region gives the variable, or an element of it, a value that does not depend on it.
  bool is_assigned(StringRef name) const {
    const auto names_it = [&](const clang::Stmt *code) {
      bool is_named = false;
      walk(code, [&](const clang::Stmt &part) {
        is_named |=
            isa<clang::DeclRefExpr>(part) && cast<clang::DeclRefExpr>(part).getDecl()->getNameAsString() == name;
      });
      return is_named;
    };
    bool found = false;
    walk(chain_.back()->getRawStmt(), [&](const clang::Stmt &part) {
      const auto *assignment = dyn_cast<clang::BinaryOperator>(&part);
      found |= assignment && assignment->getOpcode() == clang::BO_Assign && names_it(assignment->getLHS()) &&
               !names_it(assignment->getRHS());
    });
    return found;
  }

  std::optional<std::int64_t> constant(const clang::Expr *number) const {
    const std::optional<APSInt> value = number ? number->getIntegerConstantExpr(context_) : std::nullopt;
    return value ? value->tryExtValue() : std::nullopt;
  }

  std::optional<Shape::Reduced> describe_item(const clang::Expr *item, const clang::OMPReductionClause &clause,
                                              const clang::OMPDeclareReductionDecl *declared,
                                              const clang::VarDecl &copy) {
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
    if (!variable || (first && (!constant(first) || (!count && constant(first) != 0))))
      return refuse("it reduces a member, or a part of an array whose place varies");
    if (lists<clang::OMPPrivateClause>(chain_, variable) ||
        (base == item && lists<clang::OMPFirstprivateClause>(chain_.drop_front(), variable)))
      return refuse("it reduces a variable that is private too");
    clang::QualType type = variable->getType().getNonReferenceType();
    const bool is_behind_pointer = base != item && type->isPointerType();
    if (base != item)
      type = is_behind_pointer ? type->getPointeeType() : context_.getAsArrayType(type)->getElementType();
    const clang::QualType number = context_.getBaseElementType(type);
    const std::int64_t each =
        type->isConstantSizeType() ? context_.getTypeSizeInChars(type) / context_.getTypeSizeInChars(number) : 0;
    Shape::Reduced reduced{
        variable->getName().str(),          format::Role::custom, {},    count.value_or(0) * each,
        constant(first).value_or(0) * each, is_behind_pointer,    false, declared && declared->getInitializer()};
    if (each == 0 && constant(first).value_or(0) != 0)
      return refuse("it reduces a part of an array whose place varies");
    if (declared) {
      clang::Expr::EvalResult start;
      if (!number.isTriviallyCopyableType(context_) || reduced.count == 0)
        return refuse("it has a 'declare reduction' of a class that cannot be copied as bytes, or of a section whose "
                      "length varies");
      if (!reduced.has_initializer && number->getAsCXXRecordDecl() && copy.hasInit() &&
          !number->getAsCXXRecordDecl()->hasTrivialDefaultConstructor() &&
          !(copy.getInit()->EvaluateAsRValue(start, context_) && is_zero(start.Val)))
        return refuse("its 'declare reduction' has no initializer, and the class does not start as zeros");
      reduced.type.kind = format::TypeKind::struct_;
      reduced.type.name = "struct reduced";
      reduced.type.size = context_.getTypeSizeInChars(number).getQuantity();
      reduced.type.align = context_.getTypeAlignInChars(number).getQuantity();
      return reduced;
    }
    if (!number->isArithmeticType()) return refuse("it reduces a class without 'declare reduction'");
    reduced.type = describe_number(context_, number);
    const std::optional<format::Role> role = role_of(clause.getNameInfo().getName(), reduced.type);
    if (!role) return refuse("it reduces numbers that are not integers with '&&' or '||'");
    reduced.role = *role;
    reduced.is_logical =
        is_contained({clang::OO_AmpAmp, clang::OO_PipePipe}, clause.getNameInfo().getName().getCXXOverloadedOperator());
    if (reduced.is_logical && reduced.count == 0)
      return refuse("it reduces a section whose length varies with '&&' or '||'");
    return reduced;
  }

  ArrayRef<Directive *> chain_;
  clang::ASTContext &context_;
  Shape shape_;
};

} // namespace

SmallVector<Directive *> outermost_directives(Directive &target) {
  SmallVector<Directive *> chain{&target};
  for (;;) {
    auto *inner = dyn_cast<Directive>(chain.back()->getRawStmt()->IgnoreContainers(true));
    if (!inner || !continues(chain.back()->getDirectiveKind(), inner->getDirectiveKind())) return chain;
    chain.push_back(inner);
  }
}

Shape read_shape(ArrayRef<Directive *> outermost, clang::ASTContext &context) {
  return ShapeReader(outermost, context).read();
}

clang::Stmt *&last_part_of(clang::Stmt &statement) {
  clang::Stmt **last = nullptr;
  for (clang::Stmt *&part : statement.children()) last = &part;
  return *last;
}

clang::Stmt *&body_of(Directive &directive) {
  auto *loops = dyn_cast<clang::OMPLoopBasedDirective>(&directive);
  // A captured statement keeps its body after the values that it captures.
  if (!loops) return *reinterpret_cast<clang::Stmt **>(directive.getInnermostCapturedStmt()->capture_init_end());
  clang::Stmt *innermost = nullptr;
  clang::OMPLoopBasedDirective::doForAllLoops(directive.getRawStmt(), true, loops->getLoopsNumber(),
                                              [&](unsigned, clang::Stmt *loop) { return innermost = loop, false; });
  return last_part_of(*innermost);
}

} // namespace oclcc

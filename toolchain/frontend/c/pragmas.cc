#include "frontend/c/pragmas.hpp"

#include "frontend/c/steps.hpp"
#include "frontend/describe.hpp"
#include "frontend/invoke.hpp"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <clang/Lex/Preprocessor.h>

namespace oclcc {
namespace {

using directives::Pragma;

clang::Expr *implicit_cast_to(clang::ASTContext &context, clang::QualType type, clang::CastKind kind,
                              clang::Expr *value) {
  return clang::ImplicitCastExpr::Create(context, type, kind, value, nullptr, clang::VK_PRValue, {});
}

clang::Expr *name_of(clang::ValueDecl &declaration, clang::ExprValueKind kind, clang::SourceLocation where) {
  return clang::DeclRefExpr::Create(declaration.getASTContext(), {}, {}, &declaration, false, where,
                                    declaration.getType(), kind);
}

/// Whether a block may stand in the child's place.
bool holds_as_statement(const clang::Stmt &parent, const clang::Stmt *child) {
  if (const auto *choice = dyn_cast<clang::IfStmt>(&parent)) return child != choice->getCond();
  if (const auto *loop = dyn_cast<clang::ForStmt>(&parent)) return child == loop->getBody();
  if (const auto *loop = dyn_cast<clang::CXXForRangeStmt>(&parent)) return child == loop->getBody();
  if (const auto *loop = dyn_cast<clang::WhileStmt>(&parent)) return child == loop->getBody();
  if (const auto *loop = dyn_cast<clang::DoStmt>(&parent)) return child == loop->getBody();
  if (const auto *label = dyn_cast<clang::SwitchCase>(&parent)) return child == label->getSubStmt();
  return isa<clang::CompoundStmt, clang::LabelStmt, clang::AttributedStmt>(parent);
}

/// The variable of that name that a statement uses and does not declare.
clang::VarDecl *outer_variable(const clang::Stmt *statement, StringRef name) {
  SmallPtrSet<const clang::Decl *, 8> inner;
  const clang::VarDecl *found = nullptr;
  walk(statement, [&](const clang::Stmt &part) {
    if (const auto *declarations = dyn_cast<clang::DeclStmt>(&part))
      inner.insert(declarations->decl_begin(), declarations->decl_end());
    const auto *reference = dyn_cast<clang::DeclRefExpr>(&part);
    const auto *variable = reference ? dyn_cast<clang::VarDecl>(reference->getDecl()) : nullptr;
    if (variable && variable->getIdentifier() && variable->getName() == name && !inner.contains(variable))
      found = variable;
  });
  return const_cast<clang::VarDecl *>(found);
}

} // namespace

class Pragmas::Starts : public clang::PPCallbacks {
public:
  explicit Starts(Pragmas &owner) : owner_(owner) {}

  /// The parser's own handler skips the line, and the watcher sees its tokens go by.
  void PragmaDirective(clang::SourceLocation where, clang::PragmaIntroducerKind) override {
    owner_.line_start_ = where;
    owner_.line_.clear();
    owner_.preprocessor_->setPreprocessToken(true);
  }

private:
  Pragmas &owner_;
};

void Pragmas::watch(clang::Preprocessor &preprocessor) {
  preprocessor_ = &preprocessor;
  preprocessor.addPPCallbacks(std::make_unique<Starts>(*this));
  preprocessor.setTokenWatcher([this](const clang::Token &token) { see(token); });
}

void Pragmas::see(const clang::Token &token) {
  if (token.isAnnotation()) return;
  if (line_start_.isValid()) return token.is(clang::tok::eod) ? finish_line() : spell(token, 8);
  if (!waiting_.empty()) before_[token.getLocation()] = std::exchange(waiting_, {});
}

/// Macros are expanded in a directive, but not in one that is skipped.
void Pragmas::spell(const clang::Token &token, unsigned depth) {
  const clang::IdentifierInfo *name = token.isLiteral() ? nullptr : token.getIdentifierInfo();
  const clang::MacroInfo *macro = name && depth > 0 && !line_.empty() ? preprocessor_->getMacroInfo(name) : nullptr;
  if (macro && macro->isObjectLike())
    for (const clang::Token &part : macro->tokens()) spell(part, depth - 1);
  else
    line_ += preprocessor_->getSpelling(token) + " ";
}

void Pragmas::finish_line() {
  preprocessor_->setPreprocessToken(false);
  const clang::SourceLocation where = std::exchange(line_start_, {});
  const auto [family, text] = StringRef(line_).split(' ');
  if (family != "omp" && family != "acc") return;
  Pragma pragma = directives::read_pragma(family, text, false, openmp);
  if (pragma.kind == Pragma::Kind::harmless || pragma.kind == Pragma::Kind::end) return;
  pragma.location = locate(preprocessor_->getSourceManager(), where);
  waiting_.push_back(pragmas_.size());
  pragmas_.push_back(pragma);
  // Its end is the next in the list.
  pragmas_.push_back({Pragma::Kind::end, Pragma::Extent::nothing, pragma.name, pragma.location, {}});
}

clang::FunctionDecl *declare_marker(clang::ASTContext &context) {
  const clang::QualType types[] = {context.IntTy, context.IntTy, context.VoidPtrTy};
  auto *marker =
      clang::FunctionDecl::Create(context, scope_of_c(context), {}, {}, &context.Idents.get(directives::marker),
                                  context.getFunctionType(context.VoidTy, types, {}), nullptr, clang::SC_Extern);
  marker->setParams(map_to_vector(types, [&](clang::QualType type) {
    return clang::ParmVarDecl::Create(context, marker, {}, {}, nullptr, type, nullptr, clang::SC_None, nullptr);
  }));
  return marker;
}

clang::Expr *call_marker(clang::FunctionDecl &marker, int directive, int variable, clang::Expr *address,
                         clang::SourceLocation where) {
  clang::ASTContext &context = marker.getASTContext();
  const auto number = [&](int value) {
    return clang::IntegerLiteral::Create(context, APInt(32, value, true), context.IntTy, where);
  };
  if (!address) address = implicit_cast_to(context, context.VoidPtrTy, clang::CK_NullToPointer, number(0));
  clang::Expr *callee = implicit_cast_to(context, context.getPointerType(marker.getType()),
                                         clang::CK_FunctionToPointerDecay, name_of(marker, clang::VK_PRValue, where));
  return clang::CallExpr::Create(context, callee, {number(directive), number(variable), address}, context.VoidTy,
                                 clang::VK_PRValue, where, {});
}

SmallVector<unsigned, 1> Pragmas::take(clang::SourceLocation next) {
  SmallVector<unsigned, 1> found = before_.lookup(next);
  // Each instance of a template has the same places.
  if (found.empty() || !taken_.insert({function_, next}).second) return {};
  for (const unsigned pragma : found) owners_[pragma] = function_;
  return found;
}

void Pragmas::add_markers(Statements &list, unsigned pragma, const clang::Stmt *subject, clang::SourceLocation where) {
  clang::ASTContext &context = function_->getASTContext();
  const auto call = [&](int variable, clang::Expr *address) {
    list.push_back(call_marker(*marker_, static_cast<int>(pragma), variable, address, where));
  };
  call(-1, nullptr);
  if (pragmas_[pragma].kind != Pragma::Kind::region) return;
  for (const auto &[position, wanted] : enumerate(pragmas_[pragma].privates))
    if (clang::VarDecl *variable = outer_variable(subject, wanted.name))
      call(position,
           implicit_cast_to(context, context.VoidPtrTy, clang::CK_BitCast,
                            clang::UnaryOperator::Create(context, name_of(*variable, clang::VK_LValue, where),
                                                         clang::UO_AddrOf, context.getPointerType(variable->getType()),
                                                         clang::VK_PRValue, clang::OK_Ordinary, where, false, {})));
}

void Pragmas::add_marked(Statements &list, clang::Stmt *statement, ArrayRef<unsigned> pragmas) {
  for (const unsigned pragma : pragmas) add_markers(list, pragma, statement, statement->getBeginLoc());
  list.push_back(statement);
  for (const unsigned pragma : reverse(pragmas))
    if (pragmas_[pragma].extent == Pragma::Extent::to_end)
      add_markers(list, pragma + 1, nullptr, statement->getEndLoc());
}

/// With `gives_value`, this is the block of a statement expression, whose last statement must stay the last.
clang::Stmt *Pragmas::rewrite(clang::Stmt *statement, bool gives_value) {
  clang::ASTContext &context = function_->getASTContext();
  if (auto *lambda = dyn_cast<clang::LambdaExpr>(statement)) {
    clang::FunctionDecl *outer = function_;
    mark(*lambda->getCallOperator());
    function_ = outer;
    return statement;
  }
  auto *block = dyn_cast<clang::CompoundStmt>(statement);
  Statements list;
  for (clang::Stmt *&child : statement->children()) {
    if (!child) continue;
    const SmallVector<unsigned, 1> pragmas =
        holds_as_statement(*statement, child) ? take(child->getBeginLoc()) : SmallVector<unsigned, 1>();
    child = rewrite(child, isa<clang::StmtExpr>(statement) && !cast<clang::Expr>(statement)->getType()->isVoidType());
    if (!block && pragmas.empty()) continue;
    auto *value = gives_value && child == block->body_back() ? dyn_cast<clang::Expr>(child) : nullptr;
    if (value && !pragmas.empty()) {
      const clang::SourceLocation where = value->getBeginLoc();
      auto *result = clang::VarDecl::Create(context, function_, where, where, &context.Idents.get("result"),
                                            value->getType(), nullptr, clang::SC_None);
      clang::Expr *place =
          clang::DeclRefExpr::Create(context, {}, {}, result, false, where, value->getType(), clang::VK_LValue);
      result->setInit(value);
      add_marked(list, new (context) clang::DeclStmt(clang::DeclGroupRef(result), where, where), pragmas);
      list.push_back(implicit_cast_to(context, value->getType(), clang::CK_LValueToRValue, place));
      continue;
    }
    add_marked(list, child, pragmas);
    if (!block)
      child =
          clang::CompoundStmt::Create(context, std::exchange(list, {}), {}, child->getBeginLoc(), child->getEndLoc());
  }
  if (!block) return statement;
  Statements last;
  for (const unsigned pragma : take(block->getRBracLoc())) add_markers(last, pragma, nullptr, block->getRBracLoc());
  list.insert(list.end() - (gives_value && !list.empty()), last.begin(), last.end());
  if (list.size() == block->size()) return block;
  return clang::CompoundStmt::Create(
      context, list, block->hasStoredFPFeatures() ? block->getStoredFPFeatures() : clang::FPOptionsOverride(),
      block->getLBracLoc(), block->getRBracLoc());
}

void Pragmas::mark(clang::FunctionDecl &function) {
  if (before_.empty() || !function.doesThisDeclarationHaveABody() || !function.getBody() || function.isTemplated())
    return;
  function_ = &function;
  if (!marker_) marker_ = declare_marker(function.getASTContext());
  function.setBody(rewrite(function.getBody()));
}

void Pragmas::apply(Module &module, function_ref<const clang::Decl *(StringRef)> declaration_of) const {
  directives::apply(module, pragmas_, [&](const Argument &argument) {
    const auto *function = dyn_cast_or_null<clang::FunctionDecl>(declaration_of(argument.getParent()->getName()));
    return function && function->getDefinition() &&
           any_of(function->getDefinition()->parameters(), [&](const clang::ParmVarDecl *parameter) {
             return parameter->getName() == argument.getName() && !reduction_marks(*parameter).empty();
           });
  });
  for (const auto &[position, pragma] : enumerate(pragmas_)) {
    if (pragma.kind != Pragma::Kind::threadprivate) continue;
    // clang names a static local variable after its function.
    const clang::FunctionDecl *owner = owners_.lookup(position);
    for (const Pragma::Private &variable : pragma.privates) {
      GlobalVariable *code = owner ? module.getNamedGlobal(owner->getNameAsString() + "." + variable.name) : nullptr;
      if (!code) code = module.getNamedGlobal(variable.name);
      if (code && !code->isThreadLocal()) directives::note_threadprivate(*code, pragma, variable.name, false);
    }
  }
}

} // namespace oclcc

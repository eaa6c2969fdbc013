#include "frontend/opencl/outline.hpp"

#include "frontend/describe.hpp"
#include "frontend/opencl/branches.hpp"
#include "frontend/opencl/steps.hpp"

#include <clang/AST/ParentMapContext.h>

namespace oclcc {
namespace {

class Outliner : public clang::ASTConsumer {
public:
  explicit Outliner(Outline &outline) : outline_(outline) {}

  void HandleTranslationUnit(clang::ASTContext &context) override {
    if (context.getDiagnostics().hasErrorOccurred()) return;
    context_ = &context;
    for (const clang::Decl *declaration : context.getTranslationUnitDecl()->decls()) {
      const auto *function = dyn_cast<clang::FunctionDecl>(declaration);
      const auto *variable = dyn_cast<clang::VarDecl>(declaration);
      if (!(function && function->doesThisDeclarationHaveABody()) && !(variable && variable->hasInit())) continue;
      positions_[declaration->getCanonicalDecl()] = declarations_.size();
      declarations_.push_back(cast<clang::ValueDecl>(declaration));
    }
    for (const clang::ValueDecl *declaration : declarations_) {
      Outline::Part &part = outline_.parts.emplace_back();
      part.is_generated = declaration->getName().starts_with("oclkit_");
      if (const auto *function = dyn_cast<clang::FunctionDecl>(declaration))
        add_function(part, *function);
      else
        add_table(part, cast<clang::VarDecl>(*declaration));
    }
    add_stops(outline_, declarations_, context);
  }

private:
  std::uint64_t offset(clang::SourceLocation where) const {
    return context_->getSourceManager().getFileOffset(context_->getSourceManager().getFileLoc(where));
  }
  std::uint64_t size_of(clang::QualType type) const { return context_->getTypeSizeInChars(type).getQuantity(); }

  /// Scalars and vectors are left out of the private size, since they live in registers.
  void add_memory(Outline::Part &part, clang::QualType type) const {
    const clang::LangAS space = context_->getBaseElementType(type).getAddressSpace();
    if (space == clang::LangAS::opencl_local)
      part.local_size = SaturatingAdd(part.local_size, size_of(type));
    else if (space == clang::LangAS::opencl_constant)
      part.constant_size = SaturatingAdd(part.constant_size, size_of(type));
    else if (space != clang::LangAS::opencl_global && (type->isArrayType() || type->isRecordType()))
      part.private_size = SaturatingAdd(part.private_size, size_of(type));
  }

  /// Structs are copied for a call. One that initialises a variable is made in its place.
  void add_copies(Outline::Part &part, const clang::CallExpr &call) const {
    for (const clang::Expr *argument : call.arguments()) add_memory(part, argument->getType());
    if (call.getType()->isRecordType() &&
        none_of(context_->getParents(call), [](const auto &parent) { return parent.template get<clang::VarDecl>(); }))
      add_memory(part, call.getType());
  }

  void add_code(Outline::Part &part, const clang::Stmt *code) const {
    walk(code, [&](const clang::Stmt &statement) {
      if (const auto *reference = dyn_cast<clang::DeclRefExpr>(&statement))
        if (const auto used = positions_.find(reference->getDecl()->getCanonicalDecl()); used != positions_.end())
          part.uses.push_back(used->second);
      if (const auto *literal = dyn_cast<clang::CompoundLiteralExpr>(&statement)) add_memory(part, literal->getType());
      if (const auto *call = dyn_cast<clang::CallExpr>(&statement)) add_copies(part, *call);
      if (const auto *locals = dyn_cast<clang::DeclStmt>(&statement))
        for (const clang::Decl *local : locals->decls())
          if (const auto *variable = dyn_cast<clang::VarDecl>(local);
              variable && variable->isUsed() && !variable->hasExternalStorage())
            add_memory(part, variable->getType());
    });
  }

  void add_function(Outline::Part &part, const clang::FunctionDecl &function) {
    add_code(part, function.getBody());
    const std::uint64_t end = offset(function.getBody()->getEndLoc()) + 1;
    const std::uint64_t begin =
        offset(is_kernel(function) ? function.getBeginLoc() : function.getBody()->getBeginLoc());
    part.removal = {begin, end - begin, is_kernel(function) ? "" : ";"};
    if (!is_kernel(function)) return;
    outline_.kernels[function.getName()] = outline_.parts.size() - 1;
    for (const clang::ParmVarDecl *parameter : function.parameters())
      part.parameter_size =
          alignTo(part.parameter_size, context_->getDeclAlign(parameter).getQuantity()) + size_of(parameter->getType());
  }

  /// A type may name the variable, as in sizeof, so it stays. A driver drops it if it is static.
  void add_table(Outline::Part &part, const clang::VarDecl &variable) {
    add_code(part, variable.getInit());
    add_memory(part, variable.getType());
    const std::uint64_t begin = offset(variable.getBeginLoc());
    if (variable.getStorageClass() == clang::SC_None && !variable.getPreviousDecl() &&
        made_static_.insert(begin).second)
      part.removal = {begin, 0, "static "};
  }

  Outline &outline_;
  clang::ASTContext *context_ = nullptr;
  std::vector<const clang::ValueDecl *> declarations_;
  DenseMap<const clang::Decl *, size_t> positions_;
  std::set<std::uint64_t> made_static_;
};

class MakeOutline : public clang::ASTFrontendAction {
public:
  Outline outline;

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &, StringRef) override {
    return std::make_unique<Outliner>(outline);
  }
};

} // namespace

SetVector<size_t> Outline::reach(ArrayRef<size_t> roots) const {
  SetVector<size_t> reached(roots.begin(), roots.end());
  for (size_t next = 0; next < reached.size(); ++next)
    reached.insert(parts[reached[next]].uses.begin(), parts[reached[next]].uses.end());
  return reached;
}

// PoCL gives each inlined call its own arrays. Counting every path to small ones, or into a whole C library, would
// overstate the size by far.
std::uint64_t Outline::private_size(size_t kernel) const {
  const auto counts_per_call = [](const Part &part) { return part.private_size >= 1024 && !part.is_generated; };
  std::map<size_t, std::uint64_t> known;
  const std::function<std::uint64_t(size_t)> inlined = [&](size_t position) {
    const Part &part = parts[position];
    const auto [size, is_new] = known.emplace(position, counts_per_call(part) ? part.private_size : 0);
    if (is_new)
      for (const size_t callee : part.uses) size->second = SaturatingAdd(size->second, inlined(callee));
    return size->second;
  };
  std::uint64_t total = inlined(kernel);
  for (const size_t position : reach(kernel))
    if (!counts_per_call(parts[position])) total = SaturatingAdd(total, parts[position].private_size);
  return total;
}

Outline outline_of(StringRef text, StringRef driver_options, const Options &options) {
  Invocation clang = opencl_invocation("program.cl");
  clang.text = text;
  clang.quiet = true;
  clang.add({"-w"});
  SmallVector<StringRef> words;
  SplitString(driver_options, words);
  for (const StringRef word : words) clang.add({word.str()});
  MakeOutline action;
  Dependencies unused;
  if (!clang.run(action, options, unused))
    action.outline.problem = clang.error_location.text(true) + ": " + clang.error;
  return std::move(action.outline);
}

} // namespace oclcc

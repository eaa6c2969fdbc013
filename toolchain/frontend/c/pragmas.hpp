// OpenMP and OpenACC directives in C. clang parses the file as if they were not there, so none can break a build.
#pragma once

#include "frontend/clang.hpp"
#include "frontend/directives/directives.hpp"

namespace oclcc {

/// For directives::marker. A null `address` is passed as the null pointer.
clang::FunctionDecl *declare_marker(clang::ASTContext &context);
clang::Expr *call_marker(clang::FunctionDecl &marker, int directive, int variable, clang::Expr *address,
                         clang::SourceLocation where);

class Pragmas {
public:
  bool openmp = false; ///< whether the options switch OpenMP on

  /// Collects the directives from now on.
  void watch(clang::Preprocessor &preprocessor);

  /// Puts markers in a function's body, before code is generated from it.
  void mark(clang::FunctionDecl &function);

  /// Applies the directives to the generated code. `declaration_of` takes a name in the IR.
  void apply(Module &module, function_ref<const clang::Decl *(StringRef)> declaration_of) const;

private:
  using Statements = SmallVector<clang::Stmt *>;
  class Starts;

  void see(const clang::Token &token);
  void spell(const clang::Token &token, unsigned depth);
  void finish_line();
  SmallVector<unsigned, 1> take(clang::SourceLocation next);
  void add_marked(Statements &list, clang::Stmt *statement, ArrayRef<unsigned> pragmas);
  void add_markers(Statements &list, unsigned pragma, const clang::Stmt *subject, clang::SourceLocation where);
  clang::Stmt *rewrite(clang::Stmt *statement, bool gives_value = false);

  clang::Preprocessor *preprocessor_ = nullptr;
  clang::FunctionDecl *function_ = nullptr, *marker_ = nullptr;
  std::vector<directives::Pragma> pragmas_;

  clang::SourceLocation line_start_; ///< valid inside a pragma
  std::string line_;
  SmallVector<unsigned, 1> waiting_;                                 ///< for the next token
  DenseMap<clang::SourceLocation, SmallVector<unsigned, 1>> before_; ///< by the token that follows them
  DenseSet<std::pair<const clang::FunctionDecl *, clang::SourceLocation>> taken_;
  DenseMap<unsigned, const clang::FunctionDecl *> owners_; ///< of the directives that are inside functions
};

} // namespace oclcc

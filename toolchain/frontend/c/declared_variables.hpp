// clang refuses `target update` of a `declare target` variable that is static or hidden, since its own runtime finds
// variables by their exported names. Ours does not, so each such variable is external for as long as clang looks.
#pragma once

#include "frontend/clang.hpp"

#include <clang/AST/ASTMutationListener.h>

namespace oclcc {

class DeclaredVariables : public clang::ASTMutationListener {
public:
  void DeclarationMarkedOpenMPDeclareTarget(const clang::Decl *declaration, const clang::Attr *) override;
  /// Notes their names, while the tree is still there.
  void finish(clang::ASTContext &context);
  void restore_linkage(Module &module) const;

private:
  SmallVector<const clang::VarDecl *> statics_;
  std::vector<std::string> names_;
};

} // namespace oclcc

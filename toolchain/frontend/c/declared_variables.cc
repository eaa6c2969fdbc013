#include "frontend/c/declared_variables.hpp"

#include <clang/AST/Mangle.h>

namespace oclcc {

void DeclaredVariables::DeclarationMarkedOpenMPDeclareTarget(const clang::Decl *declaration, const clang::Attr *) {
  auto *variable = const_cast<clang::VarDecl *>(dyn_cast<clang::VarDecl>(declaration));
  if (!variable || !variable->isFileVarDecl() || variable->isTemplated() || variable->isInAnonymousNamespace() ||
      variable->getType().isConstant(variable->getASTContext()))
    return;
  const bool is_static = variable->getStorageClass() == clang::SC_Static && !variable->isStaticDataMember();
  if (is_static) statics_.push_back(variable);
  // Only a class that is derived from Decl may change the linkage which that remembers.
  struct Access : clang::Decl {
    using Decl::setCachedLinkage;
  };
  for (clang::VarDecl *one : variable->redecls()) {
    if (is_static && one->getStorageClass() == clang::SC_Static) one->setStorageClass(clang::SC_None);
    if (is_static) (one->*&Access::setCachedLinkage)(clang::Linkage::Invalid);
    if (one->getVisibility() != clang::HiddenVisibility) continue;
    one->dropAttr<clang::VisibilityAttr>();
    one->addAttr(clang::VisibilityAttr::CreateImplicit(one->getASTContext(), clang::VisibilityAttr::Protected));
  }
}

void DeclaredVariables::finish(clang::ASTContext &context) {
  clang::ASTNameGenerator mangler(context);
  for (const clang::VarDecl *variable : statics_) names_.push_back(mangler.getName(variable));
}

void DeclaredVariables::restore_linkage(Module &module) const {
  for (const std::string &name : names_)
    for (const std::string &symbol : {name, name + "_decl_tgt_ref_ptr"})
      if (GlobalVariable *variable = module.getNamedGlobal(symbol); variable && !variable->isDeclaration())
        variable->setLinkage(GlobalValue::InternalLinkage);
}

} // namespace oclcc

// The parts of clang that the front end uses, and every difference between clang's versions. It is precompiled.
#ifndef OCLCC_FRONTEND_CLANG_HPP
#define OCLCC_FRONTEND_CLANG_HPP

#include "support/llvm.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/Utils.h>

namespace oclcc {

inline bool is_kernel(const clang::FunctionDecl &function) { return function.hasAttr<clang::OpenCLKernelAttr>(); }

inline std::vector<std::uint64_t> required_group(const clang::FunctionDecl &kernel) {
  const auto *size = kernel.getAttr<clang::ReqdWorkGroupSizeAttr>();
  if (!size) return {};
  return {size->getXDim(), size->getYDim(), size->getZDim()};
}

} // namespace oclcc

#endif

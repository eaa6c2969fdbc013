// The parts of clang that the front end uses, and every difference between clang 19 and 22.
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
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Frontend/Utils.h>
#if LLVM_VERSION_MAJOR >= 22
#include <clang/Driver/CreateInvocationFromArgs.h>
#endif

namespace oclcc {

#if LLVM_VERSION_MAJOR >= 22
using KernelAttribute = clang::DeviceKernelAttr;
inline std::uint64_t group_extent(const clang::Expr *extent, const clang::ASTContext &context) {
  return extent->EvaluateKnownConstInt(context).getZExtValue();
}
#else
using KernelAttribute = clang::OpenCLKernelAttr;
inline std::uint64_t group_extent(unsigned extent, const clang::ASTContext &) { return extent; }
#endif

inline bool is_kernel(const clang::FunctionDecl &function) { return function.hasAttr<KernelAttribute>(); }

inline std::vector<std::uint64_t> required_group(const clang::FunctionDecl &kernel) {
  const auto *size = kernel.getAttr<clang::ReqdWorkGroupSizeAttr>();
  if (!size) return {};
  const clang::ASTContext &context = kernel.getASTContext();
  return {group_extent(size->getXDim(), context), group_extent(size->getYDim(), context),
          group_extent(size->getZDim(), context)};
}

/// Prints what is wrong with a command line.
struct DriverDiagnostics {
#if LLVM_VERSION_MAJOR >= 22
  clang::DiagnosticOptions style;
  clang::TextDiagnosticPrinter printer{errs(), style};
  IntrusiveRefCntPtr<clang::DiagnosticsEngine> engine =
      clang::CompilerInstance::createDiagnostics(*vfs::getRealFileSystem(), style, &printer, false);
#else
  IntrusiveRefCntPtr<clang::DiagnosticOptions> style{new clang::DiagnosticOptions};
  clang::TextDiagnosticPrinter printer{errs(), style.get()};
  IntrusiveRefCntPtr<clang::DiagnosticsEngine> engine =
      clang::CompilerInstance::createDiagnostics(style.get(), &printer, false);
#endif
};

inline void use_file_system(clang::CompilerInstance &compiler, IntrusiveRefCntPtr<vfs::FileSystem> files) {
#if LLVM_VERSION_MAJOR >= 22
  compiler.setVirtualFileSystem(std::move(files));
#else
  compiler.createFileManager(std::move(files));
#endif
}

/// The compiler owns `consumer`. Without one, it prints its diagnostics.
inline std::unique_ptr<clang::CompilerInstance> make_compiler(std::shared_ptr<clang::CompilerInvocation> invocation,
                                                              clang::DiagnosticConsumer *consumer) {
#if LLVM_VERSION_MAJOR >= 22
  auto compiler = std::make_unique<clang::CompilerInstance>(std::move(invocation));
  compiler->createVirtualFileSystem();
#else
  auto compiler = std::make_unique<clang::CompilerInstance>();
  compiler->setInvocation(std::move(invocation));
#endif
  compiler->createDiagnostics(consumer);
  return compiler;
}

} // namespace oclcc

#endif

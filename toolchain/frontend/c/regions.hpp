// Reads the directives of OpenMP's `target` regions from clang's tree, in the parse for the device.
#pragma once

#include "frontend/clang.hpp"
#include "frontend/directives/shape.hpp"

namespace oclcc {

class TargetRegions {
public:
  /// Before code is generated: puts a marker in each region of a function.
  void mark(clang::Decl &declaration);
  /// Afterwards: gives the function that has a marker its region's shape.
  void apply(Module &module) const;

private:
  void visit(const clang::Stmt *statement, clang::ASTContext &context);

  std::vector<directives::Shape> shapes_;
  DenseSet<const clang::Stmt *> marked_;
  clang::FunctionDecl *marker_ = nullptr;
  bool shares_memory_ = false;
};

} // namespace oclcc

// usage: fortran-retarget TRIPLE [IGNORED...] FILE
//
// Prints a file of flang's MLIR with another target, which then decides how arguments are passed. flang 22 needs this,
// since it refuses to read its own IEEE modules for a target that lacks the host's real(10).
// The file is in MLIR's generic form, so none of flang's dialects has to be known.
#include <mlir/IR/BuiltinOps.h>
#include <mlir/Parser/Parser.h>

int main(int count, const char **words) {
  if (count < 3) return 2;
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  auto module = mlir::parseSourceFile<mlir::ModuleOp>(words[count - 1], mlir::ParserConfig(&context, false));
  if (!module) return 1;
  module.get()->setAttr("llvm.target_triple", mlir::StringAttr::get(&context, words[1]));
  module->print(llvm::outs(), mlir::OpPrintingFlags().enableDebugInfo().printGenericOpForm());
}

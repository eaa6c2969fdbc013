#include "frontend/frontend.hpp"

#include <llvm/Bitcode/BitcodeWriter.h>

namespace oclcc {
namespace {

void remove_annotations(Module &module) {
  if (GlobalVariable *list = module.getNamedGlobal("llvm.global.annotations")) list->eraseFromParent();
  for (Function &function : module)
    if (function.getIntrinsicID() == Intrinsic::var_annotation)
      while (!function.use_empty()) cast<Instruction>(function.user_back())->eraseFromParent();
}

void forbid_optimization(Function &function) {
  if (function.hasFnAttribute(Attribute::AlwaysInline)) return;
  for (const auto kind : {Attribute::InlineHint, Attribute::OptimizeForSize, Attribute::MinSize})
    function.removeFnAttr(kind);
  function.addFnAttr(Attribute::OptimizeNone);
  function.addFnAttr(Attribute::NoInline);
  function.addFnAttr("frame-pointer", "all");
}

} // namespace

std::string finish_ir(Module &module, Side side, const Options &options) {
  remove_annotations(module);
  for (Function &function : module) {
    if (function.isDeclaration()) continue;
    // C leaves a plain inline function to be defined elsewhere, and users rarely do.
    if (function.hasAvailableExternallyLinkage()) function.setLinkage(GlobalValue::LinkOnceODRLinkage);
    if (side == Side::host && (options.level == 0 || (options.debug && !options.level_given)))
      forbid_optimization(function);
  }
  std::string bitcode;
  raw_string_ostream out(bitcode);
  WriteBitcodeToFile(module, out);
  return bitcode;
}

} // namespace oclcc

// The parts of LLVM that most of the toolchain uses, and every difference between LLVM 19 and 22. It is precompiled.
#ifndef OCLCC_SUPPORT_LLVM_HPP
#define OCLCC_SUPPORT_LLVM_HPP

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

#include <map>
#include <set>

namespace oclkit::format {}

namespace oclcc {

using namespace llvm;
namespace format = oclkit::format;

#if LLVM_VERSION_MAJOR == 19
using OffsetTerms = MapVector<Value *, APInt>;
constexpr const char *fix_irreducible = "fix-irreducible";
inline std::string triple_argument(StringRef name) { return name.str(); }
constexpr const char *barrier_intrinsic = "llvm.nvvm.barrier0";
inline SmallVector<Value *> barrier_arguments(IRBuilderBase &) { return {}; }
inline SCEVExpander make_expander(ScalarEvolution &scalars) {
  return SCEVExpander(scalars, scalars.getDataLayout(), "");
}
/// Tells NVPTX a property of a kernel, such as "maxntid".
inline void annotate_kernel(Function &kernel, StringRef name, unsigned value) {
  LLVMContext &context = kernel.getContext();
  kernel.getParent()
      ->getOrInsertNamedMetadata("nvvm.annotations")
      ->addOperand(MDNode::get(context, {ValueAsMetadata::get(&kernel),
                                         MDString::get(context, name == "maxntid" ? "maxntidx" : name),
                                         ValueAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), value))}));
}
inline unsigned language_code(const DICompileUnit &unit) { return unit.getSourceLanguage(); }
#else
using OffsetTerms = SmallMapVector<Value *, APInt, 4>;
/// When it redirects one edge of a branch, this fix-irreducible loses the values that the other edge carries.
constexpr const char *fix_irreducible = "break-crit-edges,fix-irreducible";
inline Triple triple_argument(StringRef name) { return Triple(name); }
constexpr const char *barrier_intrinsic = "llvm.nvvm.barrier.cta.sync.aligned.all";
inline SmallVector<Value *> barrier_arguments(IRBuilderBase &builder) { return {builder.getInt32(0)}; }
inline SCEVExpander make_expander(ScalarEvolution &scalars) { return SCEVExpander(scalars, ""); }
inline void annotate_kernel(Function &kernel, StringRef name, unsigned value) {
  kernel.addFnAttr(("nvvm." + name).str(), std::to_string(value));
}
inline unsigned language_code(const DICompileUnit &unit) { return unit.getSourceLanguage().getUnversionedName(); }
#endif

} // namespace oclcc

#endif

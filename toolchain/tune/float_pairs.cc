// x86-64 passes two floats of a struct as one vector. Once such calls are inlined, that only keeps LLVM from
// vectorising the loop around them. Afterwards a function whose only vectors were such pairs works on the floats
// themselves.
#include "support/target.hpp"
#include "tune/passes.hpp"

namespace oclcc::tune {
namespace {

bool is_float_pair(const Type *type) {
  const auto *vector = dyn_cast<FixedVectorType>(type);
  return vector && vector->getNumElements() == 2 && vector->getElementType()->isFloatTy();
}

void split_pair_access(Instruction &access) {
  IRBuilder<> builder(&access);
  Value *pair = PoisonValue::get(getLoadStoreType(&access));
  for (const unsigned half : {0, 1}) {
    Value *address = byte_offset(builder, getLoadStorePointerOperand(&access), half * sizeof(float));
    const Align align = commonAlignment(getLoadStoreAlignment(&access), half * sizeof(float));
    if (isa<LoadInst>(access))
      pair = builder.CreateInsertElement(pair, builder.CreateAlignedLoad(builder.getFloatTy(), address, align), half);
    else
      builder.CreateAlignedStore(builder.CreateExtractElement(access.getOperand(0), half), address, align);
  }
  replace(&access, pair);
}

} // namespace

void split_float_pairs(Module &module) {
  for (Function &function : module) {
    SmallVector<Instruction *> accesses;
    bool has_others = function.hasOptNone();
    for (Instruction &instruction : instructions(function)) {
      const bool is_access =
          isa<LoadInst, StoreInst>(instruction) && !instruction.isVolatile() && !instruction.isAtomic();
      const Type *type = is_access ? getLoadStoreType(&instruction) : instruction.getType();
      has_others |= type->isVectorTy() && !is_float_pair(type);
      if (is_access && is_float_pair(type)) accesses.push_back(&instruction);
    }
    if (has_others || accesses.empty()) continue;
    for (Instruction *access : accesses) split_pair_access(*access);
    PassOptions options;
    options.only = &function;
    run_passes(module, "function(scalarizer,instcombine<no-verify-fixpoint>)", options);
  }
}

} // namespace oclcc::tune

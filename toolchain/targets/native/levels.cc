// One copy of the code for each instruction set level, so that a program is fast where it was not built.
#include "bounds/bounds.hpp"
#include "link/reach.hpp"
#include "support/host.hpp"
#include "targets/native/native.hpp"
#include "tune/choices.hpp"

#include <llvm/TargetParser/X86TargetParser.h>

namespace oclcc::native {
namespace {

/// Past this many instructions, the functions farthest from the kernels stay at the baseline, to bound the link's time.
constexpr size_t clone_budget = 30000;

const char *cpu_of(oclkit_native_level level) { return level == OCLKIT_AVX512 ? "x86-64-v4" : "x86-64-v3"; }

std::pair<vectorize::Isa, StringRef> isa_of(oclkit_native_level level) {
  if (host().isAArch64()) return {vectorize::Isa::neon, "NEON"};
  if (level == OCLKIT_AVX512) return {vectorize::Isa::avx512, "AVX-512"};
  return {vectorize::Isa::avx2, "AVX2"};
}

void raise_level(Function &function, oclkit_native_level level) {
  if (!host().isX86()) return;
  SmallVector<StringRef> added, features;
  X86::getFeaturesForCPU(cpu_of(level), added, true);
  function.getFnAttribute("target-features").getValueAsString().split(features, ',', -1, false);
  // A feature that -march=native turned off must stay off only at the baseline. The last mention wins.
  append_range(features, added);
  function.addFnAttr("target-features", join(features, ","));
  if (function.getFnAttribute("tune-cpu").getValueAsString() == "generic")
    function.addFnAttr("tune-cpu", cpu_of(level));
  if (level == OCLKIT_AVX512) function.addFnAttr("prefer-vector-width", "512");
}

/// Wide vectors travel in other registers at each level, so both sides of such a call must be at the same one.
bool passes_wide_vectors(const Function &function) {
  return any_of(function.getFunctionType()->subtypes(),
                [](Type *type) { return type->isVectorTy() && type->getPrimitiveSizeInBits() > 128; });
}

} // namespace

SmallVector<oclkit_native_level> levels_for(const Link &link) {
  if (link.level == 0 || link.manifest.sanitized || bounds::is_checked(link) || link.options.action == Action::run)
    return {OCLKIT_BASELINE};
  if (host().isAArch64()) return {OCLKIT_BASELINE, OCLKIT_NEON};
  return {OCLKIT_BASELINE, OCLKIT_AVX2, OCLKIT_AVX512};
}

vectorize::Plan plan_for(const Link &link, const VectorizeOptions &options, Function &item,
                         const format::Kernel &kernel, oclkit_native_level level, bool buffers_are_disjoint) {
  const bool has_levels = levels_for(link).size() > 1;
  if (kernel.index_count() == 0 || (has_levels && level == OCLKIT_BASELINE)) return {&item};
  Options quiet;
  quiet.switched_off = link.options.switched_off;
  const auto [isa, name] = isa_of(level);
  const tune::Choices choices(buffers_are_disjoint ? link.options : quiet, kernel, has_levels ? name : "");
  if (!choices.allows(tune::Transformation::vectorize)) return {&item};
  if (!has_levels) {
    choices.missed(tune::Transformation::vectorize, "that needs optimisation and no sanitizer");
    return {&item};
  }
  return vectorize::make_plan(item, kernel, {isa, options.always}, choices, buffers_are_disjoint);
}

SmallVector<Function *> clone_for_level(ArrayRef<Function *> roots, oclkit_native_level level) {
  if (level == OCLKIT_BASELINE) return SmallVector<Function *>(roots);
  MapVector<Function *, Function *> copies;
  size_t size = 0;
  for (Function *function : Reach(roots).functions()) {
    const bool needed = is_contained(roots, function) || passes_wide_vectors(*function);
    const bool has_label_table = any_of(*function, [](const BasicBlock &block) { return block.hasAddressTaken(); });
    if (function->isDeclaration() || (!needed && (size > clone_budget || has_label_table))) continue;
    size += function->getInstructionCount();
    ValueToValueMapTy map;
    Function *copy = copies[function] = CloneFunction(function, map);
    copy->setName(function->getName() + (host().isAArch64() ? ".neon" : level == OCLKIT_AVX512 ? ".avx512" : ".avx2"));
    raise_level(*copy, level);
  }
  // Only calls move to the copies: a function's address must be the same at every level.
  for (Function *copy : make_second_range(copies))
    for (CallInst *call : all_of_kind<CallInst>(*copy))
      if (Function *target = copies.lookup(callee_of(*call))) call->setCalledOperand(target);
  return map_to_vector(roots, [&](Function *root) { return copies[root]; });
}

} // namespace oclcc::native

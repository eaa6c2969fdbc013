// Makes all the tilings of one kernel, in a module of their own.
#include "link/reach.hpp"
#include "tune/tile/steps.hpp"

namespace oclcc::tile {
namespace {

/// A longer kernel has too little to gain for what its tilings would add to the build.
constexpr unsigned most_instructions = 1000;

/// Copies a kernel and all that it reaches to an empty module.
Function *copy_kernel(Function &kernel, Module &module) {
  const Reach reach(&kernel);
  ValueToValueMapTy map;
  for (GlobalValue *value : reach.values())
    if (auto *function = dyn_cast<Function>(value)) {
      Function *copy =
          Function::Create(function->getFunctionType(), function->getLinkage(), function->getName(), module);
      copy->copyAttributesFrom(function);
      for (auto [old, parameter] : zip(function->args(), copy->args())) {
        parameter.setName(old.getName());
        map[&old] = &parameter;
      }
      map[value] = copy;
    } else {
      auto &table = cast<GlobalVariable>(*value);
      auto *copy = new GlobalVariable(module, table.getValueType(), table.isConstant(), table.getLinkage(),
                                      table.getInitializer(), table.getName(), nullptr, GlobalValue::NotThreadLocal,
                                      table.getAddressSpace());
      copy->setAlignment(table.getAlign());
      map[value] = copy;
    }
  for (Function *function : reach.functions()) {
    SmallVector<ReturnInst *> returns;
    if (!function->isDeclaration())
      CloneFunctionInto(cast<Function>(map[function]), function, map, CloneFunctionChangeType::DifferentModule,
                        returns);
  }
  StripDebugInfo(module);
  for (Instruction *instruction : all_of_kind(module)) {
    instruction->setMetadata(LLVMContext::MD_alias_scope, nullptr);
    instruction->setMetadata(LLVMContext::MD_noalias, nullptr);
  }
  return cast<Function>(map[&kernel]);
}

bool may_round_otherwise(const Instruction &instruction) {
  if (!isa<FPMathOperator>(instruction)) return false;
  FastMathFlags flags = instruction.getFastMathFlags();
  flags.setAllowContract(false);
  return flags.any();
}

void forbid_fusing(Function &function) {
  for (Instruction &instruction : instructions(function))
    if (isa<FPMathOperator>(instruction)) instruction.setHasAllowContract(false);
}

} // namespace

void explain_absence(const tune::Choices &choices, const Twine &reason) {
  using tune::Transformation;
  for (const auto what : {Transformation::jam, Transformation::tile, Transformation::interchange,
                          Transformation::row_blocks, Transformation::wide_accesses, Transformation::tables})
    choices.missed(what, reason);
}

Tilings make_tilings(Function &launch, const format::Kernel &kernel, const tune::Choices &choices) {
  Tilings result;
  const auto refuse = [&](const std::string &reason) { return explain_absence(choices, reason), Tilings(); };
  unsigned size = 0;
  for (const Function *function : Reach(&launch).functions()) size += function->getInstructionCount();
  if (size > most_instructions) return refuse("it is too large");
  if (launch.hasFnAttribute(root::reports)) return refuse("it can print or fault");

  result.module = std::make_unique<Module>(launch.getParent()->getModuleIdentifier(), launch.getContext());
  Module &module = *result.module;
  module.setTargetTriple(launch.getParent()->getTargetTriple());
  module.setDataLayout(launch.getDataLayout());
  Function *copy = copy_kernel(launch, module);
  result.same_bits = none_of(all_of_kind(module), [](const Instruction *step) { return may_round_otherwise(*step); });
  try {
    const Item item(*copy, kernel);
    const Survey survey(item);
    for (const auto &[instruction, access] : survey.accesses()) {
      const auto *buffer = dyn_cast_or_null<Argument>(access.object);
      if (!buffer || !access.is_in_buffer || !access.is_constant) continue;
      if (buffer->getArgNo() < copy->arg_size())
        copy->addParamAttr(buffer->getArgNo(), Attribute::ReadOnly);
      else
        instruction->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(module.getContext(), {}));
    }
    const Job job{item, survey, choices, result.list};
    add_tiles(job);
    const auto is_sure = [](const format::Tiling &tiling) { return tiling.advice == format::Advice::sure; };
    const auto is_open = [&](tune::Transformation what) {
      if (none_of(result.list, is_sure)) return true;
      return choices.missed(what, "another tiling suits it better"), false;
    };
    if (is_open(tune::Transformation::row_blocks)) add_row_blocks(job);
    if (is_open(tune::Transformation::wide_accesses)) add_wide_accesses(job);
    if (!result.same_bits)
      choices.missed(tune::Transformation::tables,
                     "only a timing chooses that, and none may where fast math could round otherwise");
    else if (is_open(tune::Transformation::tables))
      add_table(job);
  } catch (const Refusal &refusal) {
    return refuse(refusal.reason);
  }
  if (result.list.empty()) return {};
  // Each pair that is to be fused already is. A code generator would find other pairs in each kernel.
  if (result.same_bits) {
    for (Function *function : Reach({&launch, tune::specialized_copy(launch)}).functions()) forbid_fusing(*function);
    for_each(module, forbid_fusing);
  }

  for (Function &function : module)
    if (!function.isDeclaration() &&
        none_of(result.list, [&](const format::Tiling &one) { return one.symbol == function.getName(); }))
      function.setLinkage(GlobalValue::InternalLinkage);
  run_passes(
      module,
      "globaldce,function(lower-switch,instcombine<no-verify-fixpoint>,loop-mssa(licm),early-cse<memssa>,simplifycfg)",
      {nullptr, false, is_device_math});
  lower_rare_intrinsics(module);
  for_each(module, raise_alignments);
  verify(module, "tiling");
  return result;
}

} // namespace oclcc::tile

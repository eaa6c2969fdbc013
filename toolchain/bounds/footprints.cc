// Prepares a copy of the IR for the Describer. No pass here moves an access or adds one, as the optimiser would.
#include "bounds/bounds.hpp"
#include "bounds/describer.hpp"
#include "bounds/touches.hpp"
#include "link/join.hpp"
#include "support/target.hpp"

#include <llvm/Analysis/InlineCost.h>

#include <deque>

namespace oclcc::bounds {
namespace {

struct Subject {
  Function *item;
  ArrayRef<format::Parameter> parameters;
};

bool can_matter(const Function &helper) {
  return helper.getReturnType()->isIntOrPtrTy() || helper.getReturnType()->isAggregateType() ||
         any_of(helper.args(), [](const Argument &argument) { return !argument.getType()->isFloatingPointTy(); });
}

/// The kernel itself, and then its helpers, the nearest first, up to a size that keeps the time linear in the input.
void inline_calls(Function &item, DenseMap<const Function *, unsigned> &sizes) {
  constexpr unsigned max_helpers = 5000, cost_of_a_call = 10;
  const SmallVector<CallInst *> own = all_of_kind<CallInst>(item);
  std::deque<CallBase *> calls(own.begin(), own.end());
  for (size_t done = 0, left = max_helpers; !calls.empty(); ++done, calls.pop_front()) {
    Function *callee = calls.front()->getCalledFunction();
    if (!callee || callee->isDeclaration() || !can_matter(*callee)) continue;
    const auto [size, is_new] = sizes.try_emplace(callee, UINT_MAX);
    if (is_new && isInlineViable(*callee).isSuccess()) size->second = callee->getInstructionCount() + cost_of_a_call;
    const size_t cost = done < own.size() && size->second != UINT_MAX ? 0 : size->second;
    if (InlineFunctionInfo inlined; cost <= left && InlineFunction(*calls.front(), inlined).isSuccess()) {
      left -= cost;
      append_range(calls, inlined.InlinedCallSites);
    }
  }
}

std::vector<format::Footprint> describe_all(Module &module, ArrayRef<Subject> subjects,
                                            ArrayRef<format::Export> exports = {}) {
  run_passes(module, "function(sroa<preserve-cfg>)");
  DenseMap<const Function *, unsigned> sizes;
  for (const Subject &subject : subjects) inline_calls(*subject.item, sizes);
  // The second round promotes the variables whose addresses were in those of the first.
  run_passes(module, "globaldce,function(sroa<preserve-cfg>,early-cse,sroa<preserve-cfg>,instsimplify,loop-simplify)");
  const TargetLibraryInfoImpl functions{Triple(module.getTargetTriple())};
  TargetLibraryInfo library(functions);
  const Stops stops(module, library);
  std::vector<format::Footprint> footprints;
  for (const auto &[item, parameters] : subjects) {
    EliminateUnreachableBlocks(*item);
    footprints.push_back(is_irreducible(*item) ? format::Footprint()
                                               : Describer(*item, parameters, stops, library, exports).describe());
  }
  return footprints;
}

void add_footprint(format::Kernel &kernel, ArrayRef<format::Image> images, const format::Footprint &footprint) {
  if (footprint.accesses.empty()) return;
  if (kernel.footprints.empty() || !(kernel.footprints.back() == footprint)) kernel.footprints.push_back(footprint);
  for (const format::Image &image : images)
    kernel.add_variant(image).footprint = static_cast<std::int32_t>(kernel.footprints.size()) - 1;
}

/// The images whose footprints come from a side's IR of an object. Unoptimised Fortran for the host keeps its array
/// intrinsics behind descriptors, which we cannot see through, so the neutral IR stands in for it.
SmallVector<format::Image> images_from(Side side, const Link &link, const Object &object) {
  const format::Unit &unit = object.unit;
  const bool borrows = unit.language == format::Language::fortran && (unit.level == 0 || unit.debug) &&
                       unit.neutral_ir >= 0 && link.options.wants(Side::neutral);
  SmallVector<format::Image> images;
  for (const ImageInfo &image : link.options.images)
    if (image.wanted && object.ir(side) >= 0 && side == (borrows ? Side::neutral : image.side))
      images.push_back(image.name);
  return images;
}

void describe_side(Link &link, Side side) {
  const bool exports_pointers =
      any_of(link.manifest.exports, [](const format::Export &one) { return one.type.holds_pointers(); });
  SmallVector<size_t> positions;
  for (const auto &[position, entry] : enumerate(link.kernels))
    if (!images_from(side, link, *entry.object).empty() &&
        (exports_pointers || any_of(entry.symbol->parameters, [](const format::Parameter &parameter) {
           return parameter.is_pointer() || parameter.type.holds_pointers();
         })))
      positions.push_back(position);
  if (positions.empty()) return;
  LLVMContext context;
  const auto module = join_objects(link, side, context);
  stripNonLineTableDebugInfo(*module);
  SmallVector<Subject> subjects;
  SmallPtrSet<const GlobalValue *, 16> items;
  for (const size_t position : positions) {
    const format::Function &entry = *link.kernels[position].symbol;
    subjects.push_back({make_item(*module, entry), entry.parameters});
    inline_thunk(*subjects.back().item, entry);
    items.insert(subjects.back().item);
  }
  keep_only(link, *module, [&](const GlobalValue &value) { return items.contains(&value); });
  for (const auto &[position, footprint] : zip(positions, describe_all(*module, subjects, link.manifest.exports)))
    add_footprint(link.manifest.kernels[position], images_from(side, link, *link.kernels[position].object), footprint);
}

} // namespace

void describe_footprints(Link &link) {
  for (const auto &[entry, kernel] : zip(link.kernels, link.manifest.kernels))
    add_footprint(kernel, map_to_vector(link.options.images, std::mem_fn(&ImageInfo::name)), entry.symbol->footprint);
  for (const Side side : {Side::host, Side::neutral}) describe_side(link, side);
}

void describe_footprints(format::Unit &unit, Module &module) {
  SmallVector<Subject> subjects;
  SmallVector<format::Function *> kernels;
  IRBuilder<> builder(module.getContext());
  for (format::Function &kernel : unit.functions) {
    Function *code = kernel.kernel ? module.getFunction(kernel.name) : nullptr;
    if (!code || code->arg_size() != kernel.parameters.size()) continue;
    // Inlining the call gives the kernel its own copy of each struct, which it may change.
    Function *item = start_function(builder, module, "__oclkit_item." + kernel.name, code->getFunctionType()->params());
    CallInst *call = builder.CreateCall(code, SmallVector<Value *>(make_pointer_range(item->args())));
    call->setCallingConv(code->getCallingConv());
    call->setAttributes(code->getAttributes().removeFnAttributes(module.getContext()));
    inherit_context(*item, *code);
    for (const Argument &parameter : code->args())
      if (parameter.hasNoAliasAttr()) item->addParamAttr(parameter.getArgNo(), Attribute::NoAlias);
    subjects.push_back({item, kernel.parameters});
    kernels.push_back(&kernel);
  }
  for (const auto &[kernel, footprint] : zip(kernels, describe_all(module, subjects))) kernel->footprint = footprint;
  for (const auto &[kernel, subject] : zip(kernels, subjects)) kernel->order_free = is_order_free(*subject.item);
}

} // namespace oclcc::bounds

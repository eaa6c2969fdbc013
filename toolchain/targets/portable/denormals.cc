// OpenCL lets a device flush subnormal floats to zero, which changes the bits of strict arithmetic.
#include "format/needs.hpp"
#include "targets/portable/portable.hpp"

namespace oclcc::portable {
namespace {

/// Moving a float keeps its bits, and so does making one from an integer.
bool computes_with_float(const Instruction &instruction) {
  const bool computes =
      isa<BinaryOperator, FCmpInst, FPExtInst, FPTruncInst, AtomicRMWInst, IntrinsicInst>(instruction) ||
      !math_name(instruction).empty();
  return computes && involves(instruction, Type::FloatTyID);
}

void note_float(format::Variant &variant, const format::Kernel &kernel, ArrayRef<Function *> roots) {
  const Reach reach(roots);
  const Instruction *use = reach.find(computes_with_float);
  if (!variant.lost.empty() || !use) return;
  variant.need_reasons.resize(variant.needs.size());
  variant.needs.emplace_back(format::needs_denormals);
  variant.need_reasons.push_back(reach.trail(use, kernel).location.text(true) + ": 'float' arithmetic is used here");
}

/// The C that one branch of a wrapper calls.
SmallVector<Function *> roots_of(const Link &link, const format::Variant &branch, const Object &object,
                                 const device::Code &code) {
  const Reading &reading =
      *find_if(link.wrappers->readings_of(object), [&](const Reading &one) { return one.extensions == branch.when; });
  return map_to_vector(link.wrappers->reach(reading, object, branch.symbol).shims,
                       [&](const Shim *shim) { return code.module->getFunction(shim->name); });
}

} // namespace

void note_denormals(Link &link, const device::Code &code) {
  for (const auto &[position, kernel] : enumerate(link.manifest.kernels)) {
    const Object &object = *link.kernels[position].object;
    const bool contracts =
        kernel.language == format::Language::opencl ? link.manifest.contracts : object.unit.contracts;
    if (contracts || code.roots[position].empty() || code.fast_math[position]) continue;
    note_float(link.variant(position, image), kernel, code.roots_in(*code.module, position));
    for (format::Variant &branch : kernel.branches)
      if (branch.image == image && branch.lost.empty())
        note_float(branch, kernel, roots_of(link, branch, object, code));
  }
}

} // namespace oclcc::portable

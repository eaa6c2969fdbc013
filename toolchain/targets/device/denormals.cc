// OpenCL lets a device flush subnormal floats to zero, which changes the bits of strict arithmetic.
#include "format/needs.hpp"
#include "link/reach.hpp"
#include "targets/device/device.hpp"

namespace oclcc::device {
namespace {

/// Moving a float keeps its bits, and so does making one from an integer.
bool computes_with_float(const Instruction &instruction) {
  const auto is_float = [](const Value *value) { return value->getType()->getScalarType()->isFloatTy(); };
  const bool computes =
      isa<BinaryOperator, FCmpInst, FPExtInst, FPTruncInst, AtomicRMWInst, IntrinsicInst>(instruction) ||
      !math_name(instruction).empty();
  return computes && (is_float(&instruction) || any_of(instruction.operand_values(), is_float));
}

std::string find_float(const format::Kernel &kernel, ArrayRef<Function *> roots) {
  const Reach reach(roots);
  for (Function *function : reach.functions())
    for (const Instruction &instruction : instructions(*function))
      if (computes_with_float(instruction)) return reach.trail(&instruction, kernel).location.text(true);
  return "";
}

void note_float(format::Variant &variant, const format::Kernel &kernel, ArrayRef<Function *> roots) {
  const std::string place = variant.lost.empty() ? find_float(kernel, roots) : "";
  if (place.empty()) return;
  variant.need_reasons.resize(variant.needs.size());
  variant.needs.emplace_back(format::needs_denormals);
  variant.need_reasons.push_back(place + ": 'float' arithmetic is used here");
}

/// The C that one branch of a wrapper calls.
SmallVector<Function *> roots_of(const format::Variant &branch, const Object &object, const Code &code) {
  const Reading &reading =
      *find_if(code.wrappers.readings_of(object), [&](const Reading &one) { return one.extensions == branch.when; });
  return map_to_vector(code.wrappers.reach(reading, object, branch.symbol).shims,
                       [&](const Shim *shim) { return code.module->getFunction(shim->name); });
}

} // namespace

void note_denormals(Link &link, const Code &code) {
  for (const auto &[position, kernel] : enumerate(link.manifest.kernels)) {
    const Object &object = *link.kernels[position].object;
    const bool contracts =
        kernel.language == format::Language::opencl ? link.manifest.contracts : object.unit.contracts;
    if (contracts || code.roots[position].empty() || code.fast_math[position]) continue;
    note_float(link.variant(position, format::Image("portable")), kernel, code.roots_in(*code.module, position));
    for (format::Variant &branch : kernel.branches)
      if (branch.image == format::Image("portable") && branch.lost.empty())
        note_float(branch, kernel, roots_of(branch, object, code));
  }
}

} // namespace oclcc::device

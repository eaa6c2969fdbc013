// OpenCL lets a device flush subnormal floats to zero, which changes the bits of strict arithmetic.
#include "backends/device/device.hpp"
#include "format/needs.hpp"
#include "link/reach.hpp"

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

} // namespace

void note_denormals(Link &link, const Code &code) {
  for (const auto &[position, kernel] : enumerate(link.manifest.kernels)) {
    format::Variant &variant = link.variant(position, format::Image::portable);
    const std::string place = variant.lost.empty() ? find_float(kernel, code.roots_in(*code.module, position)) : "";
    const bool contracts = kernel.language == format::Language::opencl ? link.manifest.contracts
                                                                       : link.kernels[position].object->unit.contracts;
    if (place.empty() || contracts || code.fast_math[position]) continue;
    variant.need_reasons.resize(variant.needs.size());
    variant.needs.emplace_back(format::needs_denormals);
    variant.need_reasons.push_back(place + ": 'float' arithmetic is used here");
  }
}

} // namespace oclcc::device

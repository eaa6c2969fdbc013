// Finds what keeps a kernel from a device, and words it with the file, line and call chain.
#include "targets/device/device.hpp"

namespace oclcc::device {
namespace {

std::string only_on_cpu(const Link &link) {
  return " is available only in the " + link.options.host_image() + " image, on a CPU";
}

std::string missing_code(const Link &link, const Object &object, StringRef name) {
  const format::Unit &unit = object.unit;
  if (object.unit.neutral_ir >= 0)
    return in_quotes(name) + " is defined only when " + unit.source + " is compiled for the host";
  if (unit.neutral_error.empty())
    return unit.source + " was compiled for the " + link.options.host_image() + " image alone (--images=)";
  return in_quotes(name) + " is in " + unit.source +
         ", which compiles only for the host: " + unit.neutral_error_location.text(true) + ": " + unit.neutral_error;
}

bool is_in_initial_value(const Constant &constant) {
  return any_of(constant.users(), [](const User *user) {
    return isa<GlobalVariable>(user) || (isa<Constant>(user) && is_in_initial_value(*cast<Constant>(user)));
  });
}

bool needs_fixed_aligned_place(const GlobalVariable &variable) {
  return variable.getAlign().valueOrOne() > state_alignment &&
         (!variable.hasLocalLinkage() || is_in_initial_value(variable));
}

std::string problem_with(const Link &link, const GlobalValue &value) {
  const StringRef name = value.getName();
  if (isa<GlobalIFunc>(value)) return "choosing " + in_quotes(name) + " by the processor" + only_on_cpu(link);
  if (const auto *variable = dyn_cast<GlobalVariable>(&value); variable && needs_fixed_aligned_place(*variable))
    return "aligning " + in_quotes(name) + " to over 128 bytes, when it is exported or an initial value points to it," +
           only_on_cpu(link);
  if (!value.isDeclaration() || value.hasExternalWeakLinkage()) return "";
  if (const StringRef construct = unsupported_construct(value); !construct.empty())
    return (construct + only_on_cpu(link)).str();
  if (const Object *object = link.functions.lookup(name).object) return missing_code(link, *object, name);
  if (const Object *object = link.variables.lookup(name).object) return missing_code(link, *object, name);
  if (const auto *function = dyn_cast<Function>(&value)) {
    if (function->isIntrinsic())
      return is_supported_intrinsic(*function)
                 ? ""
                 : "the built-in function " + in_quotes(name.drop_front(5)) + only_on_cpu(link);
    if (name.starts_with("__oclkit_") || !math_name(value).empty()) return "";
  }
  return in_quotes(name) + only_on_cpu(link);
}

/// What is wrong with the kernel's own declaration, or with the module as a whole.
std::string declared_problem(const Link &link, size_t kernel, const Module &module) {
  const auto [function, object] = link.kernels[kernel];
  const auto at = [](const format::Location &where, const Twine &text) {
    return (where.text(true) + ": " + text).str();
  };
  if (!object->is_opencl() && !object->unit.neutral_error.empty())
    return at(object->unit.neutral_error_location.file.empty() ? function->location
                                                               : object->unit.neutral_error_location,
              object->unit.source + " compiles only for the host: " + object->unit.neutral_error);
  if (!object->is_opencl() && object->unit.neutral_ir < 0)
    return at(function->location, missing_code(link, *object, function->name));
  if (!function->same_on_devices)
    return at(function->location, "the parameters of " + in_quotes(function->name) +
                                      " have other types or layouts on a device than on the host");
  for (const format::Export &exported : link.manifest.exports)
    if (!link.variables.lookup(exported.name).symbol->same_on_devices)
      return at(exported.location,
                in_quotes(exported.name) + " has another type or layout on a device than on the host");
  if (module.getNamedGlobal("llvm.global_ctors"))
    return at(function->location, Twine("a function with the attribute 'constructor'") + only_on_cpu(link));
  return "";
}

} // namespace

bool reaches_host_only_code(const Link &link, const Reach &reach) {
  return any_of(reach.values(), [&](const GlobalValue *value) { return !problem_with(link, *value).empty(); });
}

bool find_loss(Link &link, size_t kernel, ArrayRef<Function *> roots) {
  if (roots.empty()) return false;
  std::string problem = declared_problem(link, kernel, *roots[0]->getParent());
  const Reach reach(roots);
  // The initialiser in <iostream> is reached only because of a stream, whose use is the line to change.
  SmallVector<GlobalValue *> values(reach.values());
  std::stable_partition(values.begin(), values.end(),
                        [](const GlobalValue *value) { return value->getName() != "_ZNSt8ios_base4InitC1Ev"; });
  for (GlobalValue *value : values)
    if (const std::string text = problem.empty() ? problem_with(link, *value) : ""; !text.empty())
      problem = reach.trail(reach.use_of(value), link.manifest.kernels[kernel]).message(text);
  if (problem.empty()) return false;
  for (const ImageInfo &image : link.options.images)
    if (image.side == Side::neutral) link.lose(kernel, image.name, problem);
  return true;
}

} // namespace oclcc::device

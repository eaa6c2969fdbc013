#include "link/link.hpp"

#include "bounds/bounds.hpp"
#include "checks/checks.hpp"
#include "link/elf.hpp"
#include "link/join.hpp"
#include "link/reductions.hpp"
#include "support/system.hpp"
#include "targets/target.hpp"

namespace oclcc {
namespace {

using format::Image;

void adopt_settings(Link &link) {
  const Options &options = link.options;
  format::Module &manifest = link.manifest;
  for (Object &object : link.objects) {
    format::Unit &unit = object.unit;
    if (unit.language != format::Language::opencl) link.level = std::max(link.level, unit.level);
    manifest.contracts |= unit.contracts;
    manifest.fast_math |= unit.fast_math;
    manifest.sanitized |= unit.sanitized && unit.host_ir >= 0;
    if (unit.host_ir >= 0 && unit.machine != manifest.machine)
      fail(unit.source + " was compiled for " + unit.machine + ", not " + manifest.machine + "; compile it again");
    // The link's own options win. They are stored in the units, so that a module can be linked again.
    for (const auto size : {&format::Limits::stack, &format::Limits::heap, &format::Limits::output}) {
      if (options.limits.*size != 0) unit.limits.*size = options.limits.*size;
      link.limits.*size = std::max(link.limits.*size, unit.limits.*size);
    }
  }
}

format::Kernel describe_kernel(const Link &link, const format::Function &function, const format::Unit &unit) {
  format::Kernel kernel;
  kernel.name = function.name;
  kernel.location = function.location;
  if (function.name == "__oclkit_main") {
    const auto main = link.functions.lookup("main");
    if (!main) fail("--run needs a function 'main', and no input defines one");
    kernel.name = "main";
    kernel.location = main.symbol->location;
  }
  kernel.language = unit.language;
  kernel.parameters = function.parameters;
  kernel.first_index = unit.language == format::Language::fortran;
  kernel.required_group = function.required_group;
  kernel.partial_size = partial_size(reductions_of(function.parameters));
  for (const Image image : format::all_images) {
    format::Variant &variant = kernel.variants.emplace_back();
    variant.image = image;
    if (!link.options.wants(image))
      variant.lost = "--images= left it out";
    else if (unit.language == format::Language::opencl && image == Image("nvidia"))
      variant.lost = "the kernel is OpenCL C, which the driver compiles from the portable image";
  }
  return kernel;
}

void describe_module(Link &link) {
  format::Module &manifest = link.manifest;
  for (const auto &[function, object] : link.kernels)
    manifest.kernels.push_back(describe_kernel(link, *function, object->unit));
  for (const Object &object : link.objects)
    for (const format::Variable &variable : object.unit.variables)
      if (variable.exported && link.variables.lookup(variable.name).symbol == &variable)
        manifest.exports.push_back({variable.name, variable.location, variable.type, 0, {}});
  if (manifest.kernels.empty())
    fail("no input has a kernel: mark a function OCL_KERNEL (from <oclkit/kernel.h>) or a subroutine '!$ocl kernel', "
         "or name one with --entry=");
  link.sharing.grow(manifest.kernels.size() + manifest.exports.size());
}

void number_groups(Link &link) {
  const size_t kernels = link.manifest.kernels.size();
  for (const unsigned user : link.stateful)
    (user < kernels ? link.manifest.kernels[user].group : link.manifest.exports[user - kernels].group) =
        link.sharing.findLeader(user) + 1;
}

/// "file:1:2: what" becomes the location and "what".
std::pair<format::Location, StringRef> split_message(StringRef message, const format::Location &otherwise) {
  const auto [place, rest] = message.split(": ");
  if (rest.empty() || !isDigit(place.back())) return {otherwise, message};
  return {{place.str()}, rest};
}

void report_losses(const Link &link) {
  Errors errors;
  for (const auto &[position, kernel] : enumerate(link.manifest.kernels)) {
    const bool hopeless = none_of(kernel.variants, [](const format::Variant &v) { return v.lost.empty(); });
    MapVector<StringRef, SmallVector<StringRef>> images_by_reason;
    for (const format::Variant &variant : kernel.variants)
      if (link.explained.count({position, variant.image})) images_by_reason[variant.lost].push_back(variant.image);
    for (const auto &[reason, images] : images_by_reason) {
      const auto [where, what] = split_message(reason, kernel.location);
      if (hopeless)
        errors.add(where, what + "\n  so no image can hold " + in_quotes(kernel.name));
      else if (link.options.action != Action::run)
        warn(where, what + "\n  so " + in_quotes(kernel.name) + " has no " + join(images, " or ") + " image");
    }
    if (!hopeless || !images_by_reason.empty()) continue;
    std::string reasons;
    for (const format::Variant &variant : kernel.variants)
      reasons += std::string("\n  ") + variant.image + ": " + variant.lost;
    // Asking for one image of a mixed module is fine while some kernel has it.
    if (link.manifest.programs.empty() && none_of(link.manifest.kernels, [](const format::Kernel &other) {
          return other.variant(Image("native")).lost.empty();
        }))
      errors.add(kernel.location, "no image can hold " + in_quotes(kernel.name) + reasons);
  }
  errors.fail_if_any();
}

} // namespace

void Link::lose(size_t kernel, Image image, const std::string &problem) {
  if (!variant(kernel, image).lost.empty()) return;
  variant(kernel, image).lost = problem;
  explained.insert({kernel, image});
}

std::unique_ptr<Module> build_module(Link &link, LLVMContext &context, const std::string &name) {
  link.manifest.name = name;
  link.manifest.producer = producer();
  link.manifest.machine = Triple(sys::getProcessTriple()).getArchName().str();
  adopt_settings(link);
  describe_module(link);
  check_kernels(link);
  bounds::describe_footprints(link);
  bounds::add_size_parameters(link);
  NativeImage native = build_native(link, context);
  if (link.options.wants_neutral()) build_device_images(link);
  bounds::remove_size_parameters(link);
  number_groups(link);
  report_losses(link);
  embed_module(*native.module, link, native.kernels, native.variables);
  return std::move(native.module);
}

} // namespace oclcc

// The steps of a link that all targets have in common. build_module gives their order.
#include "bounds/bounds.hpp"
#include "checks/checks.hpp"
#include "link/adapter.hpp"
#include "link/elf.hpp"
#include "link/names.hpp"
#include "support/host.hpp"
#include "support/system.hpp"
#include "targets/target.hpp"

namespace oclcc {
namespace {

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
  kernel.name = kernel_name(link, function);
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
  return kernel;
}

void describe_module(Link &link) {
  format::Module &manifest = link.manifest;
  for (const auto &[function, object] : link.kernels)
    manifest.kernels.push_back(describe_kernel(link, *function, object->unit));
  for (const Object &object : link.objects)
    for (const format::Variable &variable : object.unit.variables)
      if (variable.exported && link.variables.lookup(variable.name).symbol == &variable)
        manifest.exports.push_back({variable.name, variable.location, variable.type, 0, {}, variable.pointees});
  if (manifest.kernels.empty())
    fail("no input has a kernel: mark a function OCL_KERNEL (from <oclkit/kernel.h>) or a subroutine '!$ocl kernel', "
         "or name one with --entry=");
  link.sharing.grow(manifest.kernels.size() + manifest.exports.size());
}

void add_variants(Link &link, const Targets &targets) {
  for (format::Kernel &kernel : link.manifest.kernels)
    for (const auto &[image, target] : zip(link.options.images, targets))
      kernel.add_variant(image.name).lost =
          image.wanted ? target->refuse_kernel(link, kernel) : "--images= left it out";
}

void adapt_kernels(Link &link) {
  link.declared = link.manifest.kernels;
  for (format::Kernel &kernel : link.manifest.kernels)
    kernel.parameters = format::adapted_parameters(kernel.parameters);
}

void restore_kernels(Link &link) {
  for (auto [kernel, declared] : zip(link.manifest.kernels, link.declared)) kernel.parameters = declared.parameters;
}

void build_image(Build &build, Target &target) {
  const format::Image &image = target.kind.name;
  bool has_kernels = false;
  for (size_t kernel = 0; kernel < build.link.kernels.size(); ++kernel) {
    std::string &lost = build.link.variant(kernel, image).lost;
    if (lost.empty() && build.device) lost = target.refuse_code(build.device->roots_in(*build.device->module, kernel));
    has_kernels |= lost.empty();
  }
  if (!has_kernels) return;
  target.build(build);
  if (build.device) device::describe_state(build.link, image, *build.device);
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

bool has_no_image(const format::Kernel &kernel) {
  return none_of(kernel.variants, [](const format::Variant &variant) { return variant.lost.empty(); });
}

void report_losses(const Link &link) {
  Errors errors;
  for (const auto &[position, kernel] : enumerate(link.manifest.kernels)) {
    const bool hopeless = has_no_image(kernel);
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
    if (all_of(link.manifest.kernels, has_no_image))
      errors.add(kernel.location, "no image can hold " + in_quotes(kernel.name) + reasons);
  }
  errors.fail_if_any();
}

} // namespace

std::unique_ptr<Module> build_module(Link &link, const Targets &targets, LLVMContext &context,
                                     const std::string &name) {
  link.manifest.name = name;
  link.manifest.producer = producer();
  link.manifest.machine = host().getArchName().str();
  adopt_settings(link);
  describe_module(link);
  add_variants(link, targets);
  link.wrappers.emplace(link);
  check_kernels(link);
  bounds::describe_footprints(link);
  bounds::add_size_parameters(link);
  adapt_kernels(link);
  Build build{link, make_module(context, *make_host_target(link.level))};
  for (const Side side : {Side::host, Side::neutral}) {
    if (side == Side::neutral && link.options.wants(side)) build.device = device::make_code(link);
    for (const auto &target : targets)
      if (target->kind.side == side) build_image(build, *target);
  }
  restore_kernels(link);
  bounds::remove_size_parameters(link);
  number_groups(link);
  report_losses(link);
  for (format::Export &exported : link.manifest.exports)
    exported.name = written_name(*link.variables.lookup(exported.name).symbol);
  embed_module(*build.host, link, build.kernels, build.variables);
  return std::move(build.host);
}

} // namespace oclcc

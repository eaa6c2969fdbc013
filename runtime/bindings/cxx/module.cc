// Module and Kernel.
#include "format/element.hpp"
#include "launch/convert.hpp"
#include "launch/session.hpp"
#include "modules/compile.hpp"
#include "process/files.hpp"

namespace oclkit {
namespace {

using core::Access;

bool has_its_shape(const format::Export &variable, const Argument &argument) {
  const bool on_host =
      argument.form == Argument::value || argument.form == Argument::values || argument.form == Argument::pointer;
  if (variable.type.holds_descriptors())
    throw Error("variable '" + variable.name + "' is or has an allocatable or a pointer, so its data is in a buffer: " +
                    "associate it with one, and read that",
                CL_INVALID_ARG_VALUE);
  return on_host && argument.data && argument.count * argument.element.size == variable.type.size &&
         holds(argument.element.part(), format::as_element(format::innermost(variable.type)));
}

[[noreturn]] void refuse(const format::Export &variable, const std::string &given) {
  throw Error("variable '" + variable.name + "' is '" + format::type_name(variable.type) + "', but got " + given,
              CL_INVALID_ARG_VALUE);
}

// A driver takes one string, in which only quotes keep a blank inside an option.
std::string driver_options(const std::vector<std::string> &flags) {
  std::string options;
  for (const std::string &flag : flags) {
    if (flag.compare(0, 2, "-O") == 0) continue;
    const std::size_t value = flag.compare(0, 2, "-I") == 0 ? 2 : flag.find('=') + 1;
    if (flag == "-ffast-math")
      options += "-cl-fast-relaxed-math";
    else if (flag.find_first_of(" '") == std::string::npos)
      options += flag;
    else
      options += flag.substr(0, value) + '"' + flag.substr(value) + '"';
    options += ' ';
  }
  return options;
}

} // namespace

const std::string &Kernel::name() const { return module_->manifest().kernels[position_].name; }

std::string Kernel::image(const Device &device) const {
  const core::ImageChooser chooser{*module_, Access::session(device)->device(), false};
  return chooser.choose(module_->manifest().kernels[position_]).name;
}

[[gnu::hot]] void Kernel::launch(const Target &target, const Range &range, const Argument *arguments,
                                 std::size_t count) const {
  core::Session &session = *Access::session(target.device());
  if (!target.event()) return session.launch(module_, position_, range, arguments, count, nullptr);
  core::Command command;
  session.launch(module_, position_, range, arguments, count, &command);
  *target.event() = Access::event(std::move(command));
}

Module::Module(const oclkit_module &embedded) : module_(core::LoadedModule::embedded(embedded)) {}
Module::Module(const std::string &path) : module_(core::LoadedModule::from_file(core::read_file(path), path)) {}

Module Module::compile(const Device &device, const std::vector<Source> &sources,
                       const std::vector<std::string> &flags) {
  core::require_driver();
  const core::Session &session = *Access::session(device);
  const core::Recipe recipe{sources, "", flags};
  if (!core::is_plain_opencl(recipe)) return Module(core::compile_module(session.device(), recipe, false));
  try {
    return Module(core::opencl_module(session.context(), {sources, driver_options(flags), {}}));
  } catch (const BuildError &) {
    return Module(core::split_at_limits(session.device(), recipe, false));
  }
}

const std::string &Module::name() const { return module_->manifest().name; }

std::vector<std::string> Module::kernel_names() const {
  std::vector<std::string> names;
  for (const format::Kernel &kernel : module_->manifest().kernels) names.push_back(kernel.name);
  return names;
}

Kernel Module::kernel(const std::string &name) const { return {module_, module_->find_kernel(name)}; }

void Module::set_variable(const Device &device, const std::string &name, const Argument &given) const {
  const format::Export &variable = module_->find_export(name);
  const Element want = format::as_element(variable.type);
  const Argument value = core::meant_for(given, variable.type);
  const void *bytes = value.data;
  alignas(16) char converted[32];
  if (value.form == Argument::value && value.element.is_number() && want.is_number() && converts(value.element, want)) {
    if (const std::string number = core::convert_number(value.element, value.data, want, converted); !number.empty())
      refuse(variable, number + ", which does not fit");
    bytes = converted;
  } else if (!has_its_shape(variable, value)) {
    refuse(variable, core::argument_name(value));
  }
  Access::session(device)->access(module_, variable, bytes, nullptr);
}

void Module::associate(const Device &device, const std::string &name, const RawBuffer &buffer,
                       const std::vector<std::int64_t> &lower) const {
  const format::Export &variable = module_->find_export(name);
  Access::session(device)->access(module_, variable, core::value_in_buffer(variable, buffer, lower).data(), nullptr);
}

void Module::get_variable(const Device &device, const std::string &name, const Argument &given) const {
  const format::Export &variable = module_->find_export(name);
  const Argument result = core::meant_for(given, variable.type);
  if (!has_its_shape(variable, result)) refuse(variable, core::argument_name(result));
  if (!result.writable) refuse(variable, "a constant, which cannot receive it");
  Access::session(device)->access(module_, variable, nullptr, const_cast<void *>(result.data));
}

} // namespace oclkit

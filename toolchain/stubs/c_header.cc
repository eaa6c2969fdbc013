// C stubs. Each is a macro that asserts what its arguments' types must be, and then launches by name. A function could
// not take the user's own struct without the user's header, and would let C convert a double to an int in silence.
#include "format/element.hpp"
#include "stubs/c_types.hpp"
#include "stubs/common.hpp"
#include "stubs/stubs.hpp"

#include <set>

namespace oclcc {
namespace {

using namespace oclkit::format;
using namespace stubs;
using oclkit::Element;

struct Passing {
  std::string checks, argument;
};

Passing pass_value(CLayouts &layouts, const Type &type, const std::string &host, const std::string &subject) {
  const Element element = as_element(type);
  if (!element.is_number() || (element.kind == Element::floating && element.size == 2))
    return {c_assertion(is_element(type, host), subject + ", so pass a value of that type") + layouts.check(type, host),
            "oclkit_value(" + host + ")"};
  const char *widest = element.is_integer() ? "UNSIGNED" : element.kind == Element::floating ? "FLOATING" : "COMPLEX";
  // The plus gives a bit-field a type.
  return {c_assertion(fill("OCLKIT_KIND_(+($1)) <= OCLKIT_$2", {host, widest}),
                      subject + (element.is_integer() ? ", so pass an integer" : ", so pass a number")),
          "oclkit_value(+(" + host + "))"};
}

Passing pass_parameter(CLayouts &layouts, const Parameter &parameter, const std::string &host,
                       const std::string &subject) {
  const Type &type = parameter.type;
  if (parameter.role == Role::value) return pass_value(layouts, type, host, subject);
  if (parameter.role == Role::buffer) {
    const std::string element = "*OCLKIT_AS_BUFFER_(" + host + ").element_";
    const std::string advice = type.kind == TypeKind::void_ ? "a buffer" : "a buffer of " + type.name;
    return {c_assertion(fill("OCLKIT_IS_BUFFER_($1) && $2", {host, is_stored(type, element)}),
                        subject + ", so pass " + advice) +
                layouts.check(type, element),
            "oclkit_buffer(OCLKIT_AS_BUFFER_(" + host + "))"};
  }
  if (parameter.role == Role::local)
    return {
        c_assertion("OCLKIT_KIND_(+(" + host + ")) <= OCLKIT_UNSIGNED", subject + ", so pass a count of elements"),
        fill("{OCLKIT_LOCAL, {OCLKIT_ANY, $1}, NULL, (size_t)($2)}", {std::to_string(as_element(type).size), host})};
  if (parameter.is_reduction()) {
    const std::string pointer = "OCLKIT_POINTER_(" + host + ")";
    return {
        c_assertion(fill("$1 && OCLKIT_IS_WRITABLE_($2)", {is_stored(type, "*" + pointer), pointer}),
                    fill("$1, so pass a buffer of $2, or a pointer to $2 that is not const", {subject, type.name})) +
            layouts.check(type, "*" + pointer),
        // If only the launch knows the length, the array has what the compiler sees of it.
        fill("OCLKIT_RESULT_($1, $2 / sizeof *$3)",
             {host, parameter.count == 0 ? "PTRDIFF_MAX" : std::to_string(parameter.count * type.size), pointer})};
  }
  const bool is_image = parameter.role == Role::image;
  const std::string handle = is_image ? "cl_mem" : "cl_sampler";
  return {c_assertion(fill("OCLKIT_HAS_TYPE_($1, $2)", {host, handle}), subject + ", so pass a " + handle),
          fill("{OCLKIT_$1, {OCLKIT_ANY, 1}, $2, 1}", {is_image ? "IMAGE" : "SAMPLER", host})};
}

std::string macro(const std::string &name, const std::string &parameters, const std::string &checks,
                  const std::string &call) {
  return fill("#define $1(oclkit_device_$2) __extension__({ \\\n$3  $4; })\n", {name, parameters, checks, call});
}

// The preprocessor takes {nx, ny} for two arguments, so their number tells which form the range has.
std::string braced_ranges(const std::string &name, const std::string &plain, const std::string &parameters,
                          unsigned most) {
  std::string text, counts = "oclkit_n1_", forms = fill("$1, $1, $1, $1", {plain});
  for (unsigned count = 2; count <= most; ++count) {
    const std::string number = std::to_string(count);
    counts += fill(", oclkit_n$1_", {number});
    forms = fill("$1_$2_, $3, $1", {plain, number, forms});
    text += fill("#define $1_$2_(oclkit_device_, $3$4) \\\n  $1(oclkit_device_, OCLKIT_BRACED_($2, $3)$4)\n",
                 {plain, number, counts, parameters});
  }
  return text + fill(R"(#define $2_pick_(oclkit_device_, $4$3, oclkit_form_, ...) oclkit_form_
#define $1(...) $2_pick_(__VA_ARGS__, $5)(__VA_ARGS__)
)",
                     {name, plain, parameters, counts, forms});
}

std::string kernel_stub(CLayouts &layouts, const Module &module, const Kernel &kernel, const std::string &flat) {
  std::vector<std::string> arguments, declared;
  std::string parameters, checks;
  for (const Parameter *parameter : passed_parameters(kernel)) {
    // No member of a struct may have a macro parameter's name.
    const std::string host = fill("oclkit_$1_", {std::to_string(arguments.size() + 1)});
    const Passing passing =
        pass_parameter(layouts, *parameter, host, argument_subject(kernel, arguments.size() + 1, *parameter));
    parameters += ", " + host;
    checks += passing.checks;
    arguments.push_back(passing.argument);
    declared.push_back(parameter->name);
  }
  const std::string list =
      arguments.empty() ? "NULL" : "(oclkit_argument[]){" + llvm::join(arguments, ", \\\n    ") + "}";
  const std::string call = fill("oclkit_launch(&oclkit_module_$1, oclkit_device_, $2, $3, \\\n    $4, $5)",
                                {module.name, literal(kernel.name),
                                 has_range(kernel) ? "(oclkit_range[]){OCLKIT_RANGE_(oclkit_range_)}" : "NULL", list,
                                 std::to_string(arguments.size())});
  const std::string name = module.name + "_" + flat;
  if (has_range(kernel)) declared.insert(declared.begin(), "range");
  declared.insert(declared.begin(), "device");
  const std::string comment = fill("\n/* $1($2) */\n", {name, llvm::join(declared, ", ")});
  if (!has_range(kernel)) return comment + macro(name, parameters, checks, call);
  const std::string plain = fill("oclkit_stub_$1_$2", {module.id, flat});
  return comment + macro(plain, ", oclkit_range_" + parameters, checks, call) +
         braced_ranges(name, plain, parameters, std::max(kernel.index_count(), 3U));
}

std::string variable_stubs(CLayouts &layouts, std::set<std::string> &taken, const Module &module,
                           const Export &variable) {
  if (variable.type.holds_descriptors()) return "";
  const Type &item = innermost(variable.type);
  const std::string host = "oclkit_1_", subject = variable_subject(variable);
  const std::string checks =
      c_assertion(is_stored(item, "*(" + host + ")"), subject + ", so pass a pointer to " + item.name) +
      layouts.check(item, "*(" + host + ")");
  const Passing by_address{checks,
                           fill("oclkit_host($1, $2 / sizeof *($1))", {host, std::to_string(variable.type.size)})};
  const auto stub = [&](const std::string &action, const Passing &passing) {
    std::string name = action + "_" + flat_name(variable.name);
    while (!taken.insert(name).second) name += '_';
    return macro(module.name + "_" + name, ", " + host, passing.checks,
                 fill("oclkit_$1(&oclkit_module_$2, oclkit_device_, $3, &$4)",
                      {action, module.name, literal(variable.name), passing.argument}));
  };
  const std::string writable =
      c_assertion("OCLKIT_IS_WRITABLE_(" + host + ")", subject + ", and a constant cannot receive it");
  return "\n" +
         stub("set", variable.type.kind == TypeKind::array ? by_address : pass_value(layouts, item, host, subject)) +
         stub("get", {checks + writable, by_address.argument});
}

} // namespace

std::string c_header(const oclkit::format::Module &module) {
  CLayouts layouts(module.id);
  std::set<std::string> taken;
  std::string stubs;
  for (const auto &[kernel, flat] : llvm::zip(module.kernels, flat_kernel_names(module))) {
    taken.insert(flat);
    stubs += kernel_stub(layouts, module, kernel, flat);
  }
  for (const Export &variable : module.exports) stubs += variable_stubs(layouts, taken, module, variable);
  return fill(R"(/* Stubs for the module '$1'. Generated by oclcc: do not edit. */
#ifndef OCLKIT_STUBS_$2_H
#define OCLKIT_STUBS_$2_H

#ifdef __cplusplus
#error "these stubs are for C; include the header that oclcc --header= makes, $1.hpp"
#endif

#include <oclkit/oclkit.h>

$3$4$5
#endif
)",
              {module.name, module.id, declare_module(module, "extern"), layouts.definitions(), stubs});
}

} // namespace oclcc

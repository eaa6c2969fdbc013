// C stubs. Each is a macro that asserts what its arguments' types must be, and then launches by name. A function could
// not take the user's own struct without the user's header, and would let C convert a double to an int in silence.
#include "format/element.hpp"
#include "stubs/common.hpp"
#include "stubs/stubs.hpp"

namespace oclcc {
namespace {

using namespace oclkit::format;
using namespace stubs;
using oclkit::Element;

std::string assertion(const std::string &condition, const std::string &message) {
  return fill("  OCLKIT_ASSERT_($1, \\\n    $2); \\\n", {condition, literal(message)});
}

// The condition that the expression `host` is an element of `type`. It agrees with oclkit::holds.
std::string is_element(const Type &type, const std::string &host) {
  static const char *const kinds[] = {"ANY", "BOOL", "SIGNED", "UNSIGNED", "INTEGER", "FLOATING", "COMPLEX", "RECORD"};
  const Element element = as_element(type);
  const auto is = [&](Element::Kind kind) {
    return fill("OCLKIT_IS_($1, OCLKIT_$2, $3)", {host, kinds[kind], std::to_string(element.size)});
  };
  if (element.kind == Element::any) return "1";
  if (type.is_integer() && type.size == 1)
    return fill("($1 || $2)", {is(Element::signed_integer), is(Element::unsigned_integer)});
  if (element.kind == Element::floating && type.size == 2)
    return fill("($1 || $2)", {is(Element::unsigned_integer), is(Element::record)});
  return is(element.kind);
}

// Memory may also hold the scalars of a vector.
std::string is_stored(const Type &type, const std::string &host) {
  if (type.kind != TypeKind::vector || !as_element(type).part().is_number()) return is_element(type, host);
  return fill("($1 || $2)", {is_element(type, host), is_element(type.element.front(), host)});
}

// `path` leads from `host`, an expression of the type `outer`, to the record at byte `start`.
std::string member_checks(const Type &outer, const std::string &host, const Type &record, const std::string &path,
                          std::uint64_t start) {
  std::string text;
  for (const Member &member : record.members) {
    const std::uint64_t offset = start + member.offset / 8;
    if (member.name.empty()) text += member_checks(outer, host, member.type, path, offset);
    if (member.name.empty() || member.type.size == 0) continue;
    std::string name = path + member.name;
    const std::string subject = fill("on the device, member '$1' of '$2'", {name, outer.name});
    if (member.bit_width != 0) {
      text += assertion(fill("sizeof(+($1).$2)", {host, name}), subject + " is a bit-field");
      continue;
    }
    const std::string size = std::to_string(member.type.size);
    text += assertion(
        fill("offsetof(__typeof__($1), $2) == $3 && sizeof(($1).$2) == $4", {host, name, std::to_string(offset), size}),
        fill("$1 has $2 bytes, from byte $3", {subject, size, std::to_string(offset)}));
    for (const Type *array = &member.type; array->kind == TypeKind::array; array = &array->element.front())
      name += "[0]";
    const Type &item = innermost(member.type);
    if (item.kind == TypeKind::vector) continue; // the host may have an array in its place
    text += assertion(is_element(item, fill("($1).$2", {host, name})), fill("$1 is '$2'", {subject, member.type.name}));
    text += member_checks(outer, host, item, name + ".", offset);
  }
  return text;
}

std::string layout_checks(const Type &type, const std::string &host) { return member_checks(type, host, type, "", 0); }

struct Passing {
  std::string checks, argument;
};

Passing pass_value(const Type &type, const std::string &host, const std::string &subject) {
  const Element element = as_element(type);
  if (!element.is_number() || (element.kind == Element::floating && element.size == 2))
    return {assertion(is_element(type, host), subject + ", so pass a value of that type") + layout_checks(type, host),
            "oclkit_value(" + host + ")"};
  const char *widest = element.is_integer() ? "UNSIGNED" : element.kind == Element::floating ? "FLOATING" : "COMPLEX";
  // The plus gives a bit-field a type.
  return {assertion(fill("OCLKIT_KIND_(+($1)) <= OCLKIT_$2", {host, widest}),
                    subject + (element.is_integer() ? ", so pass an integer" : ", so pass a number")),
          "oclkit_value(+(" + host + "))"};
}

Passing pass_parameter(const Parameter &parameter, const std::string &host, const std::string &subject) {
  const Type &type = parameter.type;
  if (parameter.role == Role::value) return pass_value(type, host, subject);
  if (parameter.role == Role::buffer) {
    const std::string element = "*OCLKIT_AS_BUFFER_(" + host + ").element_";
    const std::string advice = type.kind == TypeKind::void_ ? "a buffer" : "a buffer of " + type.name;
    return {assertion(fill("OCLKIT_IS_BUFFER_($1) && $2", {host, is_stored(type, element)}),
                      subject + ", so pass " + advice) +
                layout_checks(type, element),
            "oclkit_buffer(OCLKIT_AS_BUFFER_(" + host + "))"};
  }
  if (parameter.role == Role::local)
    return {
        assertion("OCLKIT_KIND_(+(" + host + ")) <= OCLKIT_UNSIGNED", subject + ", so pass a count of elements"),
        fill("{OCLKIT_LOCAL, {OCLKIT_ANY, $1}, NULL, (size_t)($2)}", {std::to_string(as_element(type).size), host})};
  if (parameter.is_reduction()) {
    const std::string pointer = "OCLKIT_POINTER_(" + host + ")";
    return {assertion(fill("$1 && OCLKIT_IS_WRITABLE_($2)", {is_stored(type, "*" + pointer), pointer}),
                      fill("$1, so pass a buffer of $2, or a pointer to $2 that is not const", {subject, type.name})),
            fill("OCLKIT_RESULT_($1, $2 / sizeof *$3)", {host, std::to_string(parameter.count * type.size), pointer})};
  }
  const bool is_image = parameter.role == Role::image;
  const std::string handle = is_image ? "cl_mem" : "cl_sampler";
  return {assertion(fill("OCLKIT_HAS_TYPE_($1, $2)", {host, handle}), subject + ", so pass a " + handle),
          fill("{OCLKIT_$1, {OCLKIT_ANY, 1}, $2, 1}", {is_image ? "IMAGE" : "SAMPLER", host})};
}

std::string macro(const std::string &name, const std::string &parameters, const std::string &checks,
                  const std::string &call) {
  return fill("#define $1(oclkit_device_$2) __extension__({ \\\n$3  $4; })\n", {name, parameters, checks, call});
}

// The preprocessor takes {nx, ny} for two arguments, so their number tells which form the range has.
std::string braced_ranges(const std::string &name, const std::string &plain, const std::string &parameters) {
  return fill(R"(#define $2_pick_(oclkit_device_, oclkit_x_, oclkit_y_, oclkit_z_$3, oclkit_form_, ...) oclkit_form_
#define $2_2_(oclkit_device_, oclkit_x_, oclkit_y_$3) \
  $2(oclkit_device_, OCLKIT_BRACED_(2, oclkit_x_, oclkit_y_)$3)
#define $2_3_(oclkit_device_, oclkit_x_, oclkit_y_, oclkit_z_$3) \
  $2(oclkit_device_, OCLKIT_BRACED_(3, oclkit_x_, oclkit_y_, oclkit_z_)$3)
#define $1(...) $2_pick_(__VA_ARGS__, $2_3_, $2_2_, $2, $2, $2, $2)(__VA_ARGS__)
)",
              {name, plain, parameters});
}

std::string kernel_stub(const Module &module, const Kernel &kernel) {
  std::vector<std::string> arguments, declared;
  std::string parameters, checks;
  for (const Parameter *parameter : passed_parameters(kernel)) {
    // No member of a struct may have a macro parameter's name.
    const std::string host = fill("oclkit_$1_", {std::to_string(arguments.size() + 1)});
    const Passing passing =
        pass_parameter(*parameter, host, argument_subject(kernel, arguments.size() + 1, *parameter));
    parameters += ", " + host;
    checks += passing.checks;
    arguments.push_back(passing.argument);
    declared.push_back(parameter->name);
  }
  const std::string list = arguments.empty() ? "NULL" : "(oclkit_argument[]){" + joined(arguments, ", \\\n    ") + "}";
  const std::string call = fill("oclkit_launch(&oclkit_module_$1, oclkit_device_, $2, $3, \\\n    $4, $5)",
                                {module.name, literal(kernel.name),
                                 has_range(kernel) ? "(oclkit_range[]){OCLKIT_RANGE_(oclkit_range_)}" : "NULL", list,
                                 std::to_string(arguments.size())});
  const std::string name = module.name + "_" + kernel.name;
  if (has_range(kernel)) declared.insert(declared.begin(), "range");
  declared.insert(declared.begin(), "device");
  const std::string comment = fill("\n/* $1($2) */\n", {name, joined(declared)});
  if (!has_range(kernel)) return comment + macro(name, parameters, checks, call);
  const std::string plain = "oclkit_stub_" + name;
  return comment + macro(plain, ", oclkit_range_" + parameters, checks, call) + braced_ranges(name, plain, parameters);
}

std::string variable_stubs(const Module &module, const Export &variable) {
  const Type &item = innermost(variable.type);
  const std::string host = "oclkit_1_", subject = variable_subject(variable);
  const std::string checks =
      assertion(is_stored(item, "*(" + host + ")"), subject + ", so pass a pointer to " + item.name) +
      layout_checks(item, "*(" + host + ")");
  const Passing by_address{checks,
                           fill("oclkit_host($1, $2 / sizeof *($1))", {host, std::to_string(variable.type.size)})};
  const auto stub = [&](const std::string &action, const Passing &passing) {
    return macro(fill("$1_$2_$3", {module.name, action, variable.name}), ", " + host, passing.checks,
                 fill("oclkit_$1(&oclkit_module_$2, oclkit_device_, $3, &$4)",
                      {action, module.name, literal(variable.name), passing.argument}));
  };
  const std::string writable =
      assertion("OCLKIT_IS_WRITABLE_(" + host + ")", subject + ", and a constant cannot receive it");
  return "\n" + stub("set", variable.type.kind == TypeKind::array ? by_address : pass_value(item, host, subject)) +
         stub("get", {checks + writable, by_address.argument});
}

} // namespace

std::string c_header(const oclkit::format::Module &module) {
  std::string stubs;
  for (const Kernel &kernel : module.kernels) stubs += kernel_stub(module, kernel);
  for (const Export &variable : module.exports) stubs += variable_stubs(module, variable);
  return fill(R"(/* Stubs for the module '$1'. Generated by oclcc: do not edit. */
#ifndef OCLKIT_STUBS_$1_H
#define OCLKIT_STUBS_$1_H

#ifdef __cplusplus
#error "these stubs are for C; include the header that oclcc --header= makes, $1.hpp"
#endif

#include <oclkit/oclkit.h>

/* For launches by name, pass its address. */
extern const struct oclkit_module oclkit_module_$1;
$2
#endif
)",
              {module.name, stubs});
}

} // namespace oclcc

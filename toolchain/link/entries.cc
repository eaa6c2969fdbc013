#include "link/entries.hpp"

#include "link/names.hpp"

namespace oclcc {
namespace {

using format::Role;
using format::TypeKind;

std::string reduction_problem(const format::Parameter &parameter) {
  const format::Type &type = parameter.type;
  const auto is_zero = [](const format::Extent &extent) { return format::evaluate(extent, {}) == 0; };
  if (parameter.count == 0 && (parameter.extents.empty() || any_of(parameter.extents, is_zero)))
    return "is a reduction, so it must be a pointer, or an array whose size follows from the integer arguments";
  if (parameter.read_only) return "is a reduction, so it cannot be const";
  if (parameter.role == Role::custom) return type.size == 0 ? "is a reduction, so its type must have a size" : "";
  const bool is_whole = type.is_integer() || type.kind == TypeKind::bool_;
  if (is_contained({Role::and_, Role::or_, Role::xor_, Role::eqv}, parameter.role))
    return is_whole ? ""
                    : "is a logical or bitwise reduction, so it must have an integer type, not " + in_quotes(type.name);
  const bool takes_complex = parameter.role == Role::sum || parameter.role == Role::product;
  if (is_whole || type.kind == TypeKind::floating ||
      (type.kind == TypeKind::complex && takes_complex &&
       (parameter.role == Role::sum || !type.element[0].is_integer())))
    return "";
  return "is a reduction, so it must have an integer or floating type, not " + in_quotes(type.name) +
         "; for other types, name a function with OCL_REDUCE, or in Fortran with 'reduce(procedure, identity: ...)'";
}

std::string crossing_problem(const format::Parameter &parameter) {
  if (parameter.is_reduction())
    if (std::string problem = reduction_problem(parameter); !problem.empty()) return problem;
  if (parameter.role == Role::image || parameter.role == Role::sampler) return "";
  if (parameter.type.kind == TypeKind::opaque)
    return "cannot cross to a device: " + in_quotes(parameter.spelling) + " is a function pointer";
  if (parameter.role != Role::buffer && parameter.type.holds_descriptors())
    return "has allocatable components, so it cannot be a reduction or have 'value'";
  const auto member = find_descriptor(parameter.type);
  if (member && member->empty()) return "cannot cross to a device: it is allocatable, a pointer or polymorphic";
  return member ? "has the member " + in_quotes(*member) + ", " + what_cannot_cross : "";
}

void check_entry(format::Function &function, format::Language language) {
  const std::string kernel = "kernel " + in_quotes(written_name(function));
  if (!function.problem.empty()) fail(function.location, kernel + " " + function.problem);
  Errors errors;
  if (function.variadic) errors.add(function.location, kernel + " cannot take a variable number of arguments");
  unsigned indices = 0;
  for (const auto &[position, parameter] : enumerate(function.parameters)) {
    indices += parameter.role == Role::index;
    if (parameter.name.empty()) parameter.name = "argument" + std::to_string(position + 1);
    const auto is_index = [&](const format::Term &term) {
      return term.op == format::Term::Op::parameter && function.parameters[term.value].role != Role::value;
    };
    if (any_of(parameter.extents, [&](const format::Extent &extent) { return any_of(extent, is_index); }))
      parameter.extents.clear();
    // A .cl kernel may keep device addresses in a buffer, which its host treats as bytes.
    const bool trusted = language == format::Language::opencl && parameter.is_pointer();
    if (const std::string problem = crossing_problem(parameter); !problem.empty() && !trusted)
      errors.add(function.location, "parameter " + in_quotes(parameter.name) + " of " + kernel + " " + problem);
  }
  if (indices > format::max_indices)
    errors.add(function.location, kernel + " starts with " + Twine(indices) +
                                      " ocl_index parameters, but a range has at most 7 dimensions");
  errors.fail_if_any();

  if (function.result.kind != TypeKind::void_)
    warn(function.location, "the value that " + kernel + " returns is dropped; store it through a pointer");
  if (indices >= 2 && function.strided_access.line != 0)
    warn(function.strided_access,
         "in " + kernel + ", the fastest index " + in_quotes(function.parameters[0].name) +
             " walks the slowest array dimension, which can be several times slower; put the index of the last "
             "dimension first");
}

std::optional<std::string> find_pointer_in(const format::Type &type, function_ref<bool(const format::Type &)> matches,
                                           StringSet<> &searched) {
  if (type.kind == TypeKind::pointer && (!matches || matches(type))) return "";
  if (!type.element.empty()) return find_pointer_in(type.element[0], matches, searched);
  if (!searched.insert(type.members.id()).second) return std::nullopt;
  for (const format::Member &member : type.members)
    if (const auto inner = find_pointer_in(member.type, matches, searched))
      return member.name + (member.name.empty() || inner->empty() ? "" : ".") + *inner;
  return std::nullopt;
}

void check_depths(const format::Unit &unit) {
  const auto check = [](const auto &symbol, const format::Type &type) {
    if (type.depth() > format::max_type_depth)
      fail(symbol.location, in_quotes(symbol.name) + " uses a type whose structs and arrays are nested " +
                                Twine(type.depth()) + " deep, and the limit is " + Twine(format::max_type_depth));
  };
  for (const format::Variable &variable : unit.variables) check(variable, variable.type);
  for (const format::Function &function : unit.functions) {
    check(function, function.result);
    for (const format::Parameter &parameter : function.parameters) check(function, parameter.type);
  }
}

} // namespace

std::optional<std::string> find_pointer(const format::Type &type, function_ref<bool(const format::Type &)> matches) {
  StringSet<> searched;
  return find_pointer_in(type, matches, searched);
}

std::optional<std::string> find_descriptor(const format::Type &type) {
  return find_pointer(type, [](const format::Type &pointer) { return pointer.name == format::descriptor_name; });
}

void check_marked_symbols(format::Unit &unit) {
  check_depths(unit);
  for (format::Function &function : unit.functions)
    if (function.kernel) check_entry(function, unit.language);
  for (const format::Variable &variable : unit.variables)
    if (variable.exported) check_export(variable);
}

void make_entry(format::Function &function, unsigned indices) {
  const std::string option = "--entry=" + written_name(function) + ":" + std::to_string(indices);
  if (indices > function.parameters.size())
    fail(function.location, option + ": the function has only " + Twine(function.parameters.size()) + " parameters");
  for (const auto &[position, parameter] : enumerate(function.parameters)) {
    if (position < indices && (parameter.is_pointer() || !parameter.type.is_integer() || parameter.type.size > 8))
      fail(function.location, option + ": parameter " + in_quotes(parameter.name) + " is " +
                                  in_quotes(parameter.spelling) + ", but an index must be an integer");
    if (position < indices)
      parameter.role = Role::index;
    else if (parameter.role == Role::index)
      fail(function.location, option + " disagrees with the kernel's own ocl_index parameters");
  }
  function.kernel = true;
  check_entry(function, format::Language::c);
}

void check_export(const format::Variable &variable) {
  const std::string start = "cannot export " + in_quotes(variable.name) + ": ";
  if (variable.constant) fail(variable.location, start + "it is const");
  if (!variable.problem.empty()) fail(variable.location, start + variable.problem);
  if (variable.type.size == 0) fail(variable.location, start + "its size is not known");
  if (const auto member = find_descriptor(variable.type))
    fail(variable.location,
         start + (member->empty() ? "it" : "its member " + in_quotes(*member)) + " is " + what_cannot_cross);
}

} // namespace oclcc

#include "link/prototypes.hpp"

#include "support/llvm.hpp"

namespace oclcc {
namespace {

using format::TypeKind;

using ComparedRecords = std::set<std::pair<std::string, std::string>>;

bool same_layout(const format::Type &a, const format::Type &b, bool any_sign, ComparedRecords &compared) {
  if (a.is_integer() && b.is_integer()) return a.size == b.size && (any_sign || a.size == 1 || a.kind == b.kind);
  if (a.kind != b.kind || a.members.size() != b.members.size() || a.element.size() != b.element.size()) return false;
  const bool open_array = a.kind == TypeKind::array && (a.count == 0 || b.count == 0);
  if (!open_array && a.size != b.size) return false;
  if (!a.element.empty()) return same_layout(a.element[0], b.element[0], any_sign, compared);
  // The first difference ends the comparison, so a pair that comes again has agreed.
  if (a.members.id() == b.members.id() || !compared.emplace(a.members.id(), b.members.id()).second) return true;
  return all_of(zip(a.members, b.members), [&](const auto &pair) {
    const auto &[first, second] = pair;
    return first.offset == second.offset && first.bit_width == second.bit_width &&
           same_layout(first.type, second.type, any_sign, compared);
  });
}

bool same_layout(const format::Type &a, const format::Type &b, bool any_sign) {
  ComparedRecords compared;
  return same_layout(a, b, any_sign, compared);
}

/// Only constant lengths can be compared, and the number of rows is no part of the type.
bool same_rows(const format::Parameter &a, const format::Parameter &b) {
  if (a.extents.size() < 2 || a.extents.size() != b.extents.size()) return true;
  const auto is_constant = [](const format::Extent &e) {
    return e.size() == 1 && e[0].op == format::Term::Op::constant;
  };
  for (size_t i = 1; i < a.extents.size(); ++i)
    if (is_constant(a.extents[i]) && is_constant(b.extents[i]) && a.extents[i][0].value != b.extents[i][0].value)
      return false;
  return true;
}

/// The libc's own structs may have other members on a device, which then has no use for the host's.
bool same_pointees(const std::vector<format::Type> &first, const std::vector<format::Type> &second) {
  StringMap<const format::Type *> known;
  for (const format::Type &pointer : first) known[pointer.name] = &pointer.element.front();
  ComparedRecords compared;
  return all_of(second, [&](const format::Type &pointer) {
    const format::Type *a = known.lookup(pointer.name), &b = pointer.element.front();
    return !a || a->members.empty() || b.members.empty() ||
           (b.mangled.empty() && a->members.size() != b.members.size()) || same_layout(*a, b, false, compared);
  });
}

bool same_parameter(const format::Parameter &a, const format::Parameter &b, bool any_sign) {
  if (a.is_pointer() != b.is_pointer()) return false;
  if (a.is_pointer() && (a.type.kind == TypeKind::void_ || b.type.kind == TypeKind::void_)) return true;
  return same_layout(a.type, b.type, any_sign) && same_rows(a, b);
}

} // namespace

std::string disagreement(const format::Function &a, const format::Function &b, bool any_sign) {
  const bool prototyped = a.prototyped && b.prototyped;
  const auto is_default = [](const format::Type &type) { return type.kind == TypeKind::void_ || type.name == "int"; };
  if (!same_layout(a.result, b.result, any_sign) && (prototyped || !is_default(a.result) || !is_default(b.result)))
    return "the result differs";
  if (!prototyped) return "";
  if (a.parameters.size() != b.parameters.size() || a.variadic != b.variadic) return "the number of parameters differs";
  for (size_t i = 0; i < a.parameters.size(); ++i)
    if (!same_parameter(a.parameters[i], b.parameters[i], any_sign))
      return "parameter " + std::to_string(i + 1) + " differs" +
             (a.parameters[i].type.is_record() && b.parameters[i].type.is_record() ? " in its layout" : "");
  return "";
}

std::string disagreement(const format::Variable &a, const format::Variable &b) {
  const bool incomplete = a.type.kind == TypeKind::void_ || b.type.kind == TypeKind::void_;
  return incomplete || same_layout(a.type, b.type, false) ? "" : "the type differs";
}

bool has_same_pointees(const format::Function &a, const format::Function &b) {
  return all_of(zip(a.parameters, b.parameters),
                [](const auto &pair) { return same_pointees(std::get<0>(pair).pointees, std::get<1>(pair).pointees); });
}

bool has_same_pointees(const format::Variable &a, const format::Variable &b) {
  return same_pointees(a.pointees, b.pointees);
}

} // namespace oclcc

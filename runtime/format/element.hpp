// A manifest's type as the C++ API sees it. The stub generator and the runtime must agree on this.
#pragma once

#include "format/signature.hpp"

#include <oclkit/element.hpp>

namespace oclkit::format {

/// With all array dimensions taken off.
inline const Type &innermost(const Type &type) {
  return type.kind == TypeKind::array && !type.element.empty() ? innermost(type.element.front()) : type;
}

inline Element as_element(const Type &type) {
  switch (type.kind) {
  case TypeKind::void_:
  case TypeKind::opaque: return {};
  case TypeKind::bool_: return {Element::boolean, type.size};
  case TypeKind::signed_: return {Element::signed_integer, type.size};
  case TypeKind::unsigned_: return {Element::unsigned_integer, type.size};
  case TypeKind::floating: return {Element::floating, type.size};
  case TypeKind::complex: return {Element::complex, type.size};
  default: break;
  }
  // A vector of three has padding, so it is not a row of its scalars.
  if (type.kind == TypeKind::pointer || type.element.empty() || type.element.front().size * type.count != type.size)
    return {Element::record, type.size};
  const Element part = as_element(type.element.front()).part();
  return {Element::record, type.size, part.kind, part.size};
}

} // namespace oclkit::format

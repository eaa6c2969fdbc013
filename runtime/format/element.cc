#include "format/element.hpp"

namespace oclkit::format {
namespace {

Element::Kind element_kind(TypeKind kind) {
  switch (kind) {
  case TypeKind::void_:
  case TypeKind::opaque: return Element::any;
  case TypeKind::bool_: return Element::boolean;
  case TypeKind::signed_: return Element::signed_integer;
  case TypeKind::unsigned_: return Element::unsigned_integer;
  case TypeKind::floating: return Element::floating;
  case TypeKind::complex: return Element::complex;
  case TypeKind::pointer: return Element::pointer;
  default: return Element::record;
  }
}

} // namespace

const std::array<Scalar, 18> scalars{{
    {TypeKind::bool_, 1, "bool", "", "bool", "logical(c_bool)", "bool", "bool"},
    {TypeKind::signed_, 1, "int8_t", "char", "::std::int8_t", "integer(c_int8_t)", "int8", "char,int8,int8_t"},
    {TypeKind::signed_, 2, "int16_t", "short", "::std::int16_t", "integer(c_int16_t)", "int16", "short,int16,int16_t"},
    {TypeKind::signed_, 4, "int", "int", "::std::int32_t", "integer(c_int32_t)", "int32", "int,int32,int32_t"},
    {TypeKind::signed_, 8, "int64_t", "long", "::std::int64_t", "integer(c_int64_t)", "int64", "long,int64,int64_t"},
    {TypeKind::unsigned_, 1, "uint8_t", "uchar", "::std::uint8_t", "integer(c_int8_t)", "int8",
     "uchar,uint8,uint8_t,unsigned char"},
    {TypeKind::unsigned_, 2, "uint16_t", "ushort", "::std::uint16_t", "integer(c_int16_t)", "int16",
     "ushort,uint16,uint16_t,unsigned short"},
    {TypeKind::unsigned_, 4, "unsigned int", "uint", "::std::uint32_t", "integer(c_int32_t)", "int32",
     "uint,uint32,uint32_t,unsigned int,unsigned"},
    {TypeKind::unsigned_, 8, "uint64_t", "ulong", "::std::uint64_t", "integer(c_int64_t)", "int64",
     "ulong,uint64,uint64_t,unsigned long,size_t"},
    {TypeKind::signed_, 16, "int128_t", "", "", "", "", ""},
    {TypeKind::unsigned_, 16, "uint128_t", "", "", "", "", ""},
    {TypeKind::floating, 2, "half", "half", "", "", "", ""},
    {TypeKind::floating, 4, "float", "float", "float", "real(c_float)", "real32", "float"},
    {TypeKind::floating, 8, "double", "double", "double", "real(c_double)", "real64", "double"},
    {TypeKind::floating, 16, "long double", "", "long double", "real(c_long_double)", "", ""},
    {TypeKind::complex, 8, "complex float", "", "", "complex(c_float_complex)", "complex32", "complex float"},
    {TypeKind::complex, 16, "complex double", "", "", "complex(c_double_complex)", "complex64", "complex double"},
    {TypeKind::complex, 32, "complex long double", "", "", "", "", ""},
}};

Type Scalar::type(std::string_view called) const {
  Type type{kind, std::string(called), size, size, 0, {}, {}};
  if (kind != TypeKind::complex) return type;
  const Scalar part = scalar_of({Element::floating, size / 2});
  type.count = 2;
  type.element = {part.type(part.name)};
  return type;
}

Scalar scalar_of(Element element) {
  for (const Scalar &scalar : scalars)
    if (element_kind(scalar.kind) == element.kind && scalar.size == element.size) return scalar;
  return {};
}

Element as_element(const Type &type) {
  const Element::Kind kind = element_kind(type.kind);
  if (kind == Element::any) return {};
  // A vector of three has padding, so it is not a row of its scalars.
  if (kind != Element::record || type.element.empty() || type.element.front().size * type.count != type.size)
    return {kind, type.size};
  const Element part = as_element(type.element.front()).part();
  return {kind, type.size, part.kind, part.size};
}

const Type &innermost(const Type &type) {
  return type.kind == TypeKind::array && !type.element.empty() ? innermost(type.element.front()) : type;
}

std::uint64_t element_count(const Type &type) {
  const std::uint64_t size = innermost(type).size;
  return size == 0 ? 0 : type.size / size;
}

std::string element_name(Element element) {
  if (const Scalar scalar = scalar_of(element); !scalar.name.empty()) return std::string(scalar.name);
  if (element.kind == Element::any) return "bytes";
  if (element.kind == Element::pointer) return "pointer";
  if (element.kind == Element::enumeration) return "a " + std::to_string(8 * element.size) + "-bit enum";
  if (element.part_size == element.size)
    return "a " + std::to_string(element.size) + (element.is_number() ? "-byte number" : "-byte struct");
  return element_name(element.part()) + "[" + std::to_string(element.size / element.part_size) + "]";
}

std::string type_name(const Type &type) {
  return innermost(type).name + (type.kind == TypeKind::array ? "[" + std::to_string(element_count(type)) + "]" : "");
}

} // namespace oclkit::format

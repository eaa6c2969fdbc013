// What the runtime and the stub generators derive from a manifest's Type: its compact form, and its names.
#pragma once

#include "format/signature.hpp"

#include <oclkit/element.hpp>

#include <string_view>

namespace oclkit::format {

/// A number, and what each language calls it. A name is empty where the language lacks the type.
struct Scalar {
  TypeKind kind;
  std::uint64_t size;
  std::string_view name; ///< in messages
  std::string_view opencl, cxx, fortran;
  std::string_view fortran_buffer; ///< the NAME of ocl_NAME_buffer
  std::string_view perl;           ///< several, with commas between

  /// It has the alignment that OpenCL C gives it.
  Type type(std::string_view called) const;
};

extern const std::array<Scalar, 18> scalars;

/// Its names are all empty if `element` is none of the scalars.
Scalar scalar_of(Element element);

/// The form in which types are compared; see `holds` and `converts`.
Element as_element(const Type &type);

/// With all array dimensions taken off.
const Type &innermost(const Type &type);

/// 1, or the number of elements in all dimensions of an array.
std::uint64_t element_count(const Type &type);

/// For messages: "float", "uint64_t[3]", "a 24-byte struct".
std::string element_name(Element element);

/// For messages, with the user's own names: "struct Point", or "int[12]" for an array of any rank.
std::string type_name(const Type &type);

} // namespace oclkit::format

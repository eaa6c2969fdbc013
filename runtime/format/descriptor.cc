#include "format/descriptor.hpp"

#include "format/element.hpp"

namespace oclkit::format {

int type_code(std::string_view category, int kind) {
  const int doublings = kind == 0 ? 0 : __builtin_ctz(kind), floating = kind == 4    ? 0
                                                                        : kind == 8  ? 1
                                                                        : kind == 10 ? 2
                                                                                     : 4;
  if (category == "integer") return 7 + doublings;
  if (category == "logical") return kind == 1 ? 39 : 12 + doublings;
  if (category == "character") return kind == 1 ? 40 : 44;
  return category == "real" ? 27 + floating : category == "complex" ? 34 + floating : derived_type_code;
}

int type_code(const Type &element) {
  const Type &number = element.kind == TypeKind::complex ? element.element.at(0) : innermost(element);
  const int kind = number.name == "long double" ? 10 : static_cast<int>(number.size);
  if (number.kind == TypeKind::floating) return type_code(element.kind == TypeKind::complex ? "complex" : "real", kind);
  if (number.kind == TypeKind::bool_ || number.name.rfind("logical(", 0) == 0) return type_code("logical", kind);
  return number.is_integer() ? type_code(number.name == "char" ? "character" : "integer", kind) : derived_type_code;
}

std::string Descriptor::bytes() const {
  const bool is_derived = type_code == derived_type_code;
  const std::int64_t rank = static_cast<std::int64_t>(dimensions.size()), attribute = is_pointer ? 1 : 2;
  std::vector<std::int64_t> words{static_cast<std::int64_t>(base), element_size,
                                  descriptor_version | rank << 32 | type_code << 40 | attribute << 48 |
                                      std::int64_t{is_derived} << 56};
  for (const auto &[lower, extent, stride] : dimensions) words.insert(words.end(), {lower, extent, stride});
  words.resize(words.size() + (is_derived ? 2 : 0));
  return {reinterpret_cast<const char *>(words.data()), words.size() * sizeof words[0]};
}

} // namespace oclkit::format

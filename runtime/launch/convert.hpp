// Safe conversion of numbers whose types are known at run time.
#pragma once

#include "format/element.hpp"

#include <oclkit/argument.hpp>

#include <cstdint>

namespace oclkit::core {

using format::element_name;

/// "a buffer of double", for messages.
std::string argument_name(const Argument &argument);

/// Writes the number at `from` as a `want`; the two must pass `converts`. Returns an empty string, or, if the number
/// is out of the new type's range, that number. A floating type rounds to nearest, as in C.
std::string convert_number(Element have, const void *from, Element want, void *to);

/// Saturates.
std::int64_t integer_at(Element type, const void *data);

} // namespace oclkit::core

// Safe conversion of arguments whose types are known at run time.
#pragma once

#include "format/element.hpp"

#include <oclkit/argument.hpp>

#include <cstdint>

namespace oclkit::core {

using format::element_name;

/// "a buffer of double", for messages.
std::string argument_name(const Argument &argument);

/// The argument; or as one value, if it is a pointer or a container that is itself meant for `count` of `type`.
Argument meant_for(const Argument &argument, const format::Type &type, std::uint64_t count = 1);

/// Writes the number at `from` as a `want`; the two must pass `converts`. Returns an empty string, or, if the number
/// is out of the new type's range, that number. A floating type rounds to nearest, as in C.
std::string convert_number(Element have, const void *from, Element want, void *to);

/// Saturates.
std::int64_t integer_at(Element type, const void *data);

} // namespace oclkit::core

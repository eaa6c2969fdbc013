#include "launch/convert.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <limits>

namespace oclkit::core {
namespace {

using detail::Int128;
using detail::Uint128;

struct Integer {
  Uint128 bits = 0; // sign-extended
  bool negative = false;

  long double real() const {
    return negative ? static_cast<long double>(static_cast<Int128>(bits)) : static_cast<long double>(bits);
  }
};

Integer read_integer(Element type, const void *data) {
  Integer value;
  std::memcpy(&value.bits, data, type.size);
  const bool is_signed = type.kind == Element::signed_integer || (type.kind == Element::enumeration && type.size > 1);
  value.negative = is_signed && value.bits >> (8 * type.size - 1) != 0;
  if (value.negative) value.bits |= ~Uint128{0} << (8 * type.size - 1);
  return value;
}

bool fits(Integer value, Element type) {
  if (type.kind == Element::boolean) return value.bits <= 1;
  if (type.kind == Element::signed_integer)
    return (value.negative ? ~value.bits : value.bits) >> (8 * type.size - 1) == 0;
  return !value.negative && value.bits >> (8 * type.size - 1) <= 1;
}

template <class Action> auto with_floating_type(std::size_t size, Action action) {
  return size == sizeof(float) ? action(0.0F) : size == sizeof(double) ? action(0.0) : action(0.0L);
}

long double read_real(std::size_t size, const char *data) {
  return with_floating_type(size, [&](auto value) -> long double {
    std::memcpy(&value, data, sizeof value);
    return value;
  });
}

bool write_real(long double value, std::size_t size, char *data) {
  return with_floating_type(size, [&](auto narrow) {
    narrow = static_cast<decltype(narrow)>(value);
    std::memcpy(data, &narrow, sizeof narrow);
    return __builtin_isinf(narrow) == __builtin_isinf(value);
  });
}

std::string number_text(long double value, bool whole) {
  char text[64];
  char *end = text + sizeof text;
  return {text, (whole ? std::to_chars(text, end, value, std::chars_format::fixed)
                       : std::to_chars(text, end, value, std::chars_format::general, 9))
                    .ptr};
}

} // namespace

std::string argument_name(const Argument &argument) {
  std::string element = element_name(argument.element);
  switch (argument.form) {
  case Argument::value: return element;
  case Argument::values: return "a host container with " + std::to_string(argument.count) + " of " + element;
  case Argument::pointer: return "a host pointer to " + element;
  case Argument::buffer: return "a buffer of " + element;
  case Argument::null: return "a null pointer";
  case Argument::local: return "local memory of " + element;
  case Argument::image: return "a cl_mem";
  case Argument::sampler: return "a cl_sampler";
  default: return "nothing";
  }
}

Argument meant_for(const Argument &argument, const format::Type &type, std::uint64_t count) {
  static const void *const no_address = nullptr;
  const Element want = format::as_element(type);
  if (argument.form == Argument::null && want.kind == Element::pointer)
    return {Argument::value, want, false, &no_address};
  if (!argument.means_self(want, count == 1 && type.holds_pointers())) return argument;
  return {Argument::value, want, argument.self.writable, argument.self.data};
}

std::string convert_number(Element have, const void *from, Element want, void *to) {
  std::memset(to, 0, want.size);
  if (want.is_integer()) {
    const Integer value = read_integer(have, from);
    std::memcpy(to, &value.bits, want.size);
    // An enum of the same size holds the very bits that the device's would.
    return fits(value, want) || (have.kind == Element::enumeration && have.size == want.size)
               ? ""
               : number_text(value.real(), true);
  }
  const std::size_t have_size = have.kind == Element::complex ? have.size / 2 : have.size;
  const std::size_t want_size = want.kind == Element::complex ? want.size / 2 : want.size;
  if (want_size < sizeof(float)) return "a " + element_name(have) + " in place of its bits";
  for (std::size_t part = 0; part * have_size < have.size; ++part) {
    const long double value = have.is_integer()
                                  ? read_integer(have, from).real()
                                  : read_real(have_size, static_cast<const char *>(from) + part * have_size);
    if (!write_real(value, want_size, static_cast<char *>(to) + part * want_size)) return number_text(value, false);
  }
  return {};
}

std::int64_t integer_at(Element type, const void *data) {
  const Integer value = read_integer(type, data);
  if (fits(value, element_of<std::int64_t>())) return static_cast<std::int64_t>(value.bits);
  return value.negative ? std::numeric_limits<std::int64_t>::min() : std::numeric_limits<std::int64_t>::max();
}

} // namespace oclkit::core

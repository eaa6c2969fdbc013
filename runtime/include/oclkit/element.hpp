// Types as values, so that one rule decides what fits a parameter, at compile time and at run time.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <type_traits>

namespace oclkit {

struct Element {
  enum Kind : unsigned char {
    any, ///< untyped bytes, or what `void *` points to
    boolean,
    signed_integer,
    unsigned_integer,
    enumeration, ///< an integer whose sign is not known: C and C++ choose differently
    floating,
    complex,
    record, ///< a struct, union, array or vector
    pointer,
  };

  Kind kind = any;
  std::size_t size = 1;
  /// The innermost element of an array or vector; otherwise the same as above.
  Kind part_kind = kind;
  std::size_t part_size = size;

  constexpr Element part() const { return {part_kind, part_size}; }
  constexpr bool is_integer() const { return kind >= boolean && kind <= enumeration; }
  constexpr bool is_number() const { return kind >= boolean && kind <= complex; }
};

namespace detail {

template <class Type> struct Innermost {
  using type = Type;
};
template <class Type, std::size_t length> struct Innermost<Type[length]> : Innermost<std::remove_cv_t<Type>> {};
template <class Type, std::size_t length>
struct Innermost<std::array<Type, length>> : Innermost<std::remove_cv_t<Type>> {};
template <class Type> struct Innermost<std::atomic<Type>> {
  using type = std::conditional_t<std::is_scalar_v<Type>, Type, std::atomic<Type>>;
};
template <class Type> using Part = typename Innermost<std::remove_cv_t<Type>>::type;

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;
__extension__ using ComplexFloat = __complex__ float;
__extension__ using ComplexDouble = __complex__ double;

template <class Type, class = void>
inline constexpr bool is_complex = std::is_same_v<Type, ComplexFloat> || std::is_same_v<Type, ComplexDouble>;
template <class Type>
inline constexpr bool is_complex<
    Type,
    std::enable_if_t<std::is_same_v<typename Type::value_type, std::decay_t<decltype(std::declval<Type>().imag())>>>> =
    true;

/// Whether an object's bytes are a copy of it, on a device too. That holds for more than the trivially copyable types:
/// std::pair and Eigen's small matrices have constructors and assignments of their own, which only copy.
template <class Type>
inline constexpr bool is_plain =
    std::is_trivially_copyable_v<Type> ||
    (std::is_class_v<Type> && std::is_trivially_destructible_v<Type> && !std::is_polymorphic_v<Type>);

template <class Type> constexpr Element::Kind kind_of() {
  if (std::is_same_v<Type, bool>) return Element::boolean;
  if (std::is_enum_v<Type>) return Element::enumeration;
  if (std::is_same_v<Type, Int128>) return Element::signed_integer;
  if (std::is_same_v<Type, Uint128>) return Element::unsigned_integer;
  if (std::is_integral_v<Type>) return std::is_signed_v<Type> ? Element::signed_integer : Element::unsigned_integer;
  if (std::is_pointer_v<Type> || std::is_null_pointer_v<Type>) return Element::pointer;
  if (std::is_floating_point_v<Type>) return Element::floating;
  return is_complex<Type> ? Element::complex : Element::record;
}

constexpr bool same_type(Element have, Element want) {
  if (have.size != want.size) return false;
  if (have.kind == want.kind) return true;
  // Not every language can tell a pointer from a struct.
  if (have.kind == Element::record && want.kind == Element::pointer) return true;
  if (want.kind == Element::floating && want.size == 2) // half: cl_half or _Float16
    return have.kind == Element::unsigned_integer || have.kind == Element::record;
  if (!have.is_integer() || !want.is_integer() || have.kind == Element::boolean || want.kind == Element::boolean)
    return false;
  return have.size == 1 || have.kind == Element::enumeration;
}

} // namespace detail

template <class Type> constexpr Element element_of() {
  using Part = detail::Part<Type>;
  return {detail::kind_of<std::remove_cv_t<Type>>(), sizeof(Type), detail::kind_of<Part>(), sizeof(Part)};
}

/// Whether memory that holds `have` can be used as `want`. Arrays count as their elements, all kinds of `char` are
/// alike, and scalars can stand for vectors that have no padding.
constexpr bool holds(Element have, Element want) {
  if (have.kind == Element::any || want.kind == Element::any) return true;
  if (have.part().is_number() && want.part().is_number())
    return detail::same_type(have.part(), want.part()) &&
           (want.kind != Element::record || have.kind != Element::record || have.size == want.size);
  return detail::same_type(have, want) || detail::same_type(have.part(), want.part());
}

/// Whether a value of `have` can be passed as `want`. Whether the number itself fits is checked at the launch.
constexpr bool converts(Element have, Element want) {
  if (have.kind == Element::any || want.kind == Element::any)
    return want.kind == Element::any || have.size == want.size;
  if (!have.is_number() || !want.is_number()) return have.size == want.size && holds(have, want);
  if (want.is_integer()) return have.is_integer();
  return have.kind != Element::complex || want.kind == Element::complex;
}

} // namespace oclkit

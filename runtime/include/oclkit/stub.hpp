// What the headers from `oclcc --header=` are written in. `Passed` is always deduced from a forwarding reference.
#pragma once

#include <oclkit/oclkit.hpp>

#include <cstring>
#include <cxxabi.h>
#include <string_view>
#include <typeinfo>

namespace oclkit {

/// The value of an exported array of numbers, with its dimensions flattened.
template <class Type, std::size_t length> struct Values : std::array<Type, length> {
  using array = std::array<Type, length>;
  operator std::vector<Type>() const { return std::vector<Type>(this->begin(), this->end()); }
};

} // namespace oclkit

namespace oclkit::detail {

template <class Type, std::size_t length> struct Innermost<Values<Type, length>> : Innermost<Type> {};

/// The struct, if any, whose layout is to be checked; void if the argument's type does not tell.
template <class Passed> using RecordOf = Part<typename PassingOf<Passed>::Item>;

/// A pointer or a container that is passed as one value.
template <class Type> struct Itself {};
template <class Type> struct Passing<Itself<Type>> : PassedAs<Argument::value, Type, !std::is_const_v<Type>> {};

/// What `Passed` amounts to for one pointer or struct. See Argument::means_self.
template <class Passed, Element::Kind kind, std::size_t size, bool may_be_view,
          class Self = Itself<std::remove_reference_t<Passed>>>
using Meant = std::conditional_t<shape_of<Passed>().means_self({kind, size}, may_be_view),
                                 std::conditional_t<std::is_lvalue_reference_v<Passed>, Self &, Self>, Passed>;

template <class Passed> constexpr bool is_value(Element want) {
  constexpr Argument shape = shape_of<Passed>();
  return shape.form == Argument::value ? converts(shape.element, want) : shape.has_elements_for(want);
}

template <class Passed> constexpr bool is_buffer(Element want) {
  constexpr Argument shape = shape_of<Passed>();
  return shape.form == Argument::null || (shape.form == Argument::buffer && holds(shape.element, want));
}

template <class Passed> constexpr bool is_local(Element want) {
  constexpr Argument shape = shape_of<Passed>();
  return shape.form == Argument::local && holds(shape.element, want);
}

/// `count` elements on the host, as far as the type tells.
template <class Passed> constexpr bool is_host_data(Element want, std::size_t count) {
  constexpr Argument shape = shape_of<Passed>();
  const bool counted = shape.form == Argument::value || shape.form == Argument::pointer;
  return can_receive(shape.element, want) &&
         (counted ? shape.element.size == want.size * count : shape.form == Argument::values);
}

/// With a `count` of 0, the launch tells how many elements it takes.
template <class Passed> constexpr bool is_result(Element want, std::size_t count) {
  if (count == 0) count = shape_of<Passed>().element.size / want.size;
  return is_host_data<Passed>(want, count) || (shape_of<Passed>().form == Argument::buffer && is_buffer<Passed>(want));
}

template <class Passed> constexpr bool is_writable() { return shape_of<Passed>().writable; }

template <class Passed> constexpr bool is_form(Argument::Form form) { return shape_of<Passed>().form == form; }

template <class Member> constexpr bool is_member(Element want) {
  return sizeof(Member) == want.size && holds(element_of<Member>(), want);
}

/// Whether a pointer of the host's, or an array of them, may stand for one to the numbers `want`.
template <class Host> constexpr bool points_to(Element want) {
  using Pointee = Part<std::remove_pointer_t<Part<std::remove_reference_t<Host>>>>;
  if constexpr (std::is_pointer_v<Part<std::remove_reference_t<Host>>> && std::is_arithmetic_v<Pointee>)
    return holds(element_of<Pointee>(), want);
  return true;
}

template <class Host, class = void> struct CompleteClass {
  using type = void;
};
template <class Host> struct CompleteClass<Host, std::enable_if_t<std::is_class_v<Host> && sizeof(Host) != 0>> {
  using type = Host;
};

template <class Host, bool = std::is_pointer_v<Host>> struct Followed : CompleteClass<Host> {};
template <class Host> struct Followed<Host, true> : Followed<Part<std::remove_pointer_t<Host>>> {};

/// The struct at the end of a pointer, or of several; void if the host's type does not tell.
template <class Host>
using PointeeOf = std::conditional_t<std::is_pointer_v<Host>, typename Followed<Host>::type, void>;

/// Private members and references cannot be compared one by one, so a class that has some must be the device's own.
/// Only its name in the C++ ABI is the same for every compiler, and that is no constant.
template <class Host> void require_class([[maybe_unused]] const char *mangled, [[maybe_unused]] const char *name) {
#ifdef __cpp_rtti
  static const bool is_same = std::strcmp(typeid(Host).name(), mangled) == 0;
  if (is_same) return;
  const std::unique_ptr<char, void (*)(void *)> own(abi::__cxa_demangle(typeid(Host).name(), nullptr, nullptr, nullptr),
                                                    std::free);
  throw Error(std::string("on the device, '") + name +
              "' has members that are references or not public, so pass that very class, and not " +
              (own ? own.get() : typeid(Host).name()));
#endif
}

template <class... Passed> struct Types {};
template <class... Passed> inline constexpr Types<Passed...> *types = nullptr;

template <class Type> constexpr bool has_in_name(std::string_view name) {
  return std::string_view(__PRETTY_FUNCTION__).find(name) != std::string_view::npos;
}

/// Among overloads that an argument fits, it prefers a parameter of its own type, and then one of its kind.
template <class Passed> constexpr int closeness(Element want, std::string_view name) {
  constexpr Element have = shape_of<Passed>().element;
  if (!want.is_number()) return 2 * same_type(have, want) + has_in_name<RecordOf<Passed>>(name);
  return 2 * same_type(have, want) + (have.kind == want.kind || (have.is_integer() && want.is_integer()));
}

inline constexpr int no_fit = -1, ambiguous_fit = -2;

/// The position of the highest fit above 0.
constexpr int best_fit(std::initializer_list<int> fits) {
  int best = no_fit, highest = 0, position = 0;
  for (const int fit : fits) {
    if (fit > 0 && fit >= highest) best = fit == highest ? ambiguous_fit : position;
    highest = fit > highest ? fit : highest;
    ++position;
  }
  return best;
}

/// The value of an exported struct. It becomes any type that `Check` accepts.
template <std::size_t size, class Check> struct Fetched {
  Check check;
  std::array<unsigned char, size> bytes;

  template <class Type, std::enable_if_t<is_plain<Type>, int> = 0> operator Type() const {
    Type value{};
    check(value);
    std::memcpy(static_cast<void *>(&value), bytes.data(), size);
    return value;
  }
};

/// With `Type` void, the caller's use of the result tells the type.
template <class Type, std::size_t size, class Check>
auto fetch(const Module &module, const Device &device, const char *name, Check check) {
  Fetched<size, Check> fetched{check, {}};
  module.get_variable(device, name, {Argument::values, {}, true, fetched.bytes.data(), size});
  if constexpr (std::is_void_v<Type>)
    return fetched;
  else
    return fetched.operator Type();
}

/// Never destroyed, so that the destructors of other static objects can still launch. g++ 13 would take a
/// reference for a dangling one.
template <class Type> const Type *keep(Type object) { return new Type(std::move(object)); }

} // namespace oclkit::detail

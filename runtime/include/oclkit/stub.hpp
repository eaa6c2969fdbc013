// What the headers from `oclcc --header=` are written in. `A` is always deduced from a forwarding reference.
#pragma once

#include <oclkit/oclkit.hpp>

namespace oclkit::detail {

/// The struct, if any, whose layout is to be checked; void if the argument's type does not tell.
template <class A> using RecordOf = Part<typename PassingOf<A>::Item>;

template <class A> constexpr bool is_value(Element want) {
  constexpr Argument shape = shape_of<A>();
  return shape.form == Argument::value && converts(shape.element, want);
}

template <class A> constexpr bool is_buffer(Element want) {
  constexpr Argument shape = shape_of<A>();
  return shape.form == Argument::null || (shape.form == Argument::buffer && holds(shape.element, want));
}

template <class A> constexpr bool is_local(Element want) {
  constexpr Argument shape = shape_of<A>();
  return shape.form == Argument::local && holds(shape.element, want);
}

/// `count` elements on the host, as far as the type tells.
template <class A> constexpr bool is_host_data(Element want, std::size_t count) {
  constexpr Argument shape = shape_of<A>();
  const bool counted = shape.form == Argument::value || shape.form == Argument::pointer;
  return holds(shape.element, want) &&
         (counted ? shape.element.size == want.size * count : shape.form == Argument::values);
}

template <class A> constexpr bool is_result(Element want, std::size_t count) {
  return is_host_data<A>(want, count) || (shape_of<A>().form == Argument::buffer && is_buffer<A>(want));
}

template <class A> constexpr bool is_writable() { return shape_of<A>().writable; }

template <class A> constexpr bool is_form(Argument::Form form) { return shape_of<A>().form == form; }

template <class Member> constexpr bool is_member(Element want) {
  return sizeof(Member) == want.size && holds(element_of<Member>(), want);
}

/// Never destroyed, so that the destructors of other static objects can still launch.
template <class T> const T &keep(T object) { return *new T(std::move(object)); }

} // namespace oclkit::detail

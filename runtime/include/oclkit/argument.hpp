// Kernel arguments with their types as values.
#pragma once

#include <oclkit/buffer.hpp>

namespace oclkit {

/// One argument, borrowed for the length of a call.
struct OCLKIT_ABI_1 Argument {
  enum Form : unsigned char {
    none,    ///< of a type that no kernel takes
    value,   ///< `data` is one object: a number, a struct or an array
    values,  ///< `data` is the `count` elements of a container
    pointer, ///< `data` is a host pointer, which can receive one result
    buffer,  ///< `data` is a RawBuffer
    null,    ///< a null pointer in place of a buffer
    local,   ///< `count` elements of local memory
    image,   ///< `data` is a cl_mem
    sampler, ///< `data` is a cl_sampler
  };

  Form form = none;
  Element element = {};
  bool writable = false;
  const void *data = nullptr;
  std::size_t count = 1;

  /// The pointer or the container itself, if that can be copied as bytes.
  struct Self {
    std::size_t size = 0;
    bool writable = false;
    const void *data = nullptr;
  } self = {};

  /// Whether `self`, and not what it leads to, is meant for a `want`. A view may be as large as one of its elements,
  /// and then the caller tells with `may_be_view` that it wants one object which holds pointers.
  constexpr bool means_self(Element want, bool may_be_view) const {
    if (self.size != want.size || want.part_size != want.size) return false;
    if (form != values) return want.kind == Element::pointer;
    return want.part_kind == Element::record && (may_be_view || !holds(element, want));
  }
  /// Whether it is a container, such as one of Eigen's, that can stand for the array or vector `want`.
  constexpr bool has_elements_for(Element want) const {
    return form == values && self.size == want.size && holds(element, want);
  }
};

/// Whether the host's `have` suits results of `want`. An array of rows does, if the row is what is wanted.
constexpr bool can_receive(Element have, Element want) { return holds(have, want) || holds(have.part(), want); }

namespace detail {

// How a type is passed: `Item` is its element, and `shape` is all of its Argument that the type alone tells.
template <class Type, class = void> struct Passing {
  using Item = Type;
  static constexpr Argument shape{is_plain<Type> ? Argument::value : Argument::none, element_of<Type>(),
                                  !std::is_const_v<Type>};
};

template <Argument::Form form, class Type, bool writable> struct PassedAs {
  using Item = Type;
  static constexpr Argument shape{form, element_of<Type>(), writable};
};

// A struct that merely has data() is a value; std::array is one too, since its size is part of its type.
template <class Type>
struct Passing<Type, std::enable_if_t<std::is_same_v<Part<Type>, std::remove_const_t<Type>> && is_plain<DataOf<Type>>,
                                      std::void_t<typename Type::iterator>>>
    : PassedAs<Argument::values, DataOf<Type>, !std::is_const_v<DataOf<Type>>> {};

template <class Type> Type *item_of(const Buffer<Type> *);
template <class Type> Type *item_of(const Local<Type> *);
template <class Type> using ItemOf = std::remove_pointer_t<decltype(item_of(std::declval<Type *>()))>;

template <class Type>
struct Passing<Type, std::void_t<ItemOf<Type>>>
    : PassedAs<std::is_base_of_v<RawBuffer, Type> ? Argument::buffer : Argument::local, ItemOf<Type>,
               !std::is_const_v<Type>> {};

template <Argument::Form form, bool writable = true> struct Untyped {
  using Item = void;
  static constexpr Argument shape{form, {}, writable};
};

template <class Type, class Bare = std::remove_const_t<Type>> constexpr auto choose_passing() {
  using Pointee = std::remove_pointer_t<Bare>;
  if constexpr (std::is_same_v<Bare, RawBuffer>)
    return Untyped<Argument::buffer, !std::is_const_v<Type>>();
  else if constexpr (std::is_null_pointer_v<Bare>)
    return Untyped<Argument::null>();
  else if constexpr (std::is_same_v<Bare, cl_mem>)
    return Untyped<Argument::image>();
  else if constexpr (std::is_same_v<Bare, cl_sampler>)
    return Untyped<Argument::sampler>();
  else if constexpr (std::is_pointer_v<Bare> && std::is_arithmetic_v<Pointee>)
    return PassedAs<Argument::pointer, Pointee, !std::is_const_v<Pointee>>();
  else
    return Passing<Type>();
}

template <class Passed> using PassingOf = decltype(choose_passing<std::remove_reference_t<Passed>>());

/// `Passed` is deduced from a forwarding reference. A temporary number cannot receive a result.
template <class Passed> constexpr Argument shape_of() {
  using Type = std::remove_reference_t<Passed>;
  Argument shape = PassingOf<Passed>::shape;
  if (shape.form == Argument::value && !std::is_lvalue_reference_v<Passed>) shape.writable = false;
  if (shape.form == Argument::pointer || shape.form == Argument::null ||
      (shape.form == Argument::values && is_plain<Type>))
    shape.self = {sizeof(Type), std::is_lvalue_reference_v<Passed> && !std::is_const_v<Type>};
  return shape;
}

} // namespace detail

template <class Passed> Argument make_argument(Passed &&object) {
  constexpr Argument shape = detail::shape_of<Passed>();
  static_assert(shape.form != Argument::none, "a kernel takes numbers, plain structs, Buffers and Locals");
  Argument argument = shape;
  if constexpr (shape.form == Argument::values || shape.form == Argument::local) argument.count = object.size();
  if constexpr (shape.form == Argument::values)
    argument.data = object.data();
  else if constexpr (shape.form == Argument::buffer)
    argument.data = static_cast<const RawBuffer *>(&object);
  else if constexpr (shape.form == Argument::pointer || shape.form == Argument::image ||
                     shape.form == Argument::sampler)
    argument.data = object;
  else
    argument.data = __builtin_addressof(object);
  if constexpr (shape.self.size != 0) argument.self.data = __builtin_addressof(object);
  return argument;
}

} // namespace oclkit
